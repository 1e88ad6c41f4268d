// Importing these modules would also load all their lazy parts, which every cold start would wait for.
export const { hash, randomUUID, timingSafeEqual } = process.getBuiltinModule('node:crypto');
export const { existsSync, readFileSync } = process.getBuiltinModule('node:fs');

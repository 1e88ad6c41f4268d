// Tests of the command run the built files, as users do.
export async function setup() {
  await import('../../build.ts');
}

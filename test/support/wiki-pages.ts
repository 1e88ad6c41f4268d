// Model-written pages, laid out as English Wikipedia lays out such names. Both the fake and MediaWiki serve them.

export interface WikiPage {
  title: string;
  lead?: string;
  categories?: string[];
  redirect?: string;
  links?: string[];
  disambiguation?: boolean;
  /** The size of the whole page. */
  bytes?: number;
  properties?: Record<string, string>;
}

export const article = (title: string, lead: string, categories: string[] = [], bytes = 20_000): WikiPage => ({
  title,
  lead,
  categories,
  bytes,
});
export const redirect = (title: string, to: string): WikiPage => ({ title, redirect: to });
export const options = (title: string, links: string[]): WikiPage => ({
  title,
  lead: `${title} may refer to:`,
  links,
  disambiguation: true,
});

const person = (title: string, role: string, bytes: number, more = '') =>
  article(
    title,
    `${title.replace(/ \(.*/, '')} (born 5 May 1970) is an Indian ${role}. ${more}`,
    ['1970 births', 'Living people'],
    bytes,
  );

export const WIKI_PAGES: WikiPage[] = [
  {
    ...article(
      'Delhi',
      'Delhi, officially the National Capital Territory of Delhi, is a city and a union territory of India. It lies on the Yamuna.',
      ['Cities in India'],
    ),
    properties: { wikibase_item: 'Q1353', 'wikibase-shortdesc': 'Capital territory of India' },
  },
  redirect('Dilli', 'Delhi'),
  article('Mumbai', 'Mumbai (formerly Bombay) is the capital city of the Indian state of Maharashtra.', [
    'Cities in Maharashtra',
  ]),
  redirect('Bombay', 'Mumbai'),
  article('Kolkata', 'Kolkata is the capital and largest city of the Indian state of West Bengal.', [
    'Cities in West Bengal',
  ]),
  article('Chennai', 'Chennai, formerly Madras, is the capital city of Tamil Nadu, India.', ['Cities in Tamil Nadu']),
  article('Jaipur', 'Jaipur is the capital and largest city of the Indian state of Rajasthan.', [
    'Cities in Rajasthan',
  ]),
  article('Ratnagiri', 'Ratnagiri is a port city on the coast of Maharashtra, India.', ['Cities in Maharashtra']),
  article('Hazarduari Palace', 'Hazarduari Palace is a palace and museum located in Murshidabad, West Bengal, India.'),
  redirect('Hazarduari', 'Hazarduari Palace'),
  article('London', 'London is the capital and largest city of England and the United Kingdom.', [
    'Capitals in Europe',
  ]),
  article('Goa', 'Goa is a state on the south-western coast of India.', ['States of India']),
  options('GOA', ['Goa', 'Gun Owners of America']),
  article('Agra', 'Agra is a city on the Yamuna in the Indian state of Uttar Pradesh.', ['Cities in Uttar Pradesh']),
  article('AGRA', 'AGRA is a non-profit organization founded in 2006 to support farmers in Africa.'),
  options('Salem', ['Salem, Massachusetts', 'Salem, Oregon', 'Salem, Tamil Nadu']),
  article(
    'Salem, Massachusetts',
    'Salem is a coastal city in Essex County, Massachusetts, United States.',
    [],
    150_000,
  ),
  article('Salem, Oregon', 'Salem is the capital city of the U.S. state of Oregon.', [], 90_000),
  article('Salem, Tamil Nadu', 'Salem is a city in the Indian state of Tamil Nadu.', [], 60_000),
  options('Bharat', ['Bharat, Bannu', 'India']),
  article('Bharat, Bannu', 'Bharat is a village in Bannu District of Pakistan.', [], 1500),
  article('India', 'India is a country in South Asia.', [], 300_000),
  article('Diwali', 'Diwali is the Hindu festival of lights.', ['Hindu festivals'], 150_000),
  options('Bilaspur', ['Bilaspur, Chhattisgarh', 'Bilaspur, Himachal Pradesh']),
  article('Bilaspur, Chhattisgarh', 'Bilaspur is a city in Chhattisgarh, India, north of Raipur.'),
  article('Bilaspur, Himachal Pradesh', 'Bilaspur is a town in Himachal Pradesh, India, north-west of Shimla.'),

  options('AAP', ['Aam Aadmi Party', 'American Academy of Pediatrics', 'Australian Associated Press']),
  redirect('Aap', 'AAP'),
  article(
    'Aam Aadmi Party',
    'The Aam Aadmi Party (AAP) is a political party in India. It was founded in 2012 in Delhi by Arvind Kejriwal.',
    ['Political parties in India'],
  ),
  article(
    'American Academy of Pediatrics',
    'The American Academy of Pediatrics (AAP) is a professional association of doctors, headquartered in Illinois.',
  ),
  article(
    'Australian Associated Press',
    'Australian Associated Press (AAP) is a news agency and company founded in 1935.',
  ),
  article(
    'Bharatiya Janata Party',
    'The Bharatiya Janata Party (BJP) is a political party in India, founded in 1980.',
    ['Political parties in India'],
  ),
  redirect('BJP', 'Bharatiya Janata Party'),
  article('Congress', 'A congress is a formal meeting of the representatives of countries, states or organizations.', [
    'Legislatures',
  ]),
  article(
    'Indian National Congress',
    'The Indian National Congress, or simply the Congress, is a political party in India, founded in 1885.',
    ['Political parties in India'],
  ),
  article(
    'United States Congress',
    'The United States Congress is the legislature of the federal government of the United States.',
  ),
  article('Apple', 'An apple is a round, edible fruit produced by a tree of the rose family.', ['Fruits']),
  article('Apple Inc.', 'Apple Inc. is an American multinational technology company headquartered in California.'),
  article(
    'Chennai Super Kings',
    'Chennai Super Kings (CSK) is a professional cricket team based in Chennai that plays in the Indian Premier League.',
    ['Indian Premier League teams'],
  ),
  article('IIT Bombay', 'IIT Bombay is a public research university and technical institute in Mumbai, India.'),
  article('Bank of Baroda', 'Bank of Baroda is an Indian public sector bank headquartered in Vadodara, Gujarat.'),
  redirect('Tata Salt', 'Tata Group#Products'),
  article('Tata Group', 'The Tata Group is an Indian conglomerate of companies, headquartered in Mumbai.'),
  article('Sholay', 'Sholay is a 1975 Indian Hindi-language action film directed by Ramesh Sippy.', ['1975 films']),

  options('Modi', ['Lalit Modi', 'Modi script', 'Narendra Modi']),
  person(
    'Narendra Modi',
    'politician who has served as prime minister',
    300_000,
    'He is a member of the Bharatiya Janata Party (BJP).',
  ),
  person('Lalit Modi', 'businessman', 40_000, 'He was the first chairman of the IPL.'),
  article('Modi script', 'Modi is a script used to write the Marathi language.', ['Writing systems']),
  {
    ...article('Kohli', 'Kohli is an Indian surname from Punjab.', ['Indian surnames'], 3000),
    links: ['Kunal Kohli', 'Virat Kohli'],
  },
  person('Virat Kohli', 'international cricketer and former captain of the national team', 250_000),
  person('Kunal Kohli', 'film director', 12_000, 'He lives in Mumbai.'),
  {
    ...article('Sharma', 'Sharma is a surname in India and Nepal.', ['Indian surnames'], 9000),
    links: ['Anushka Sharma', 'Rohit Sharma'],
  },
  person('Rohit Sharma', 'international cricketer', 130_000),
  person('Anushka Sharma', 'actress who works in Hindi films', 150_000),
  person('Sachin Tendulkar', 'former international cricketer', 250_000),
  redirect('Tendulkar', 'Sachin Tendulkar'),
  article('Dhoni', 'A dhoni is a traditional sailing boat used in the Maldives and South India.', ['Boat types'], 5000),
  person('MS Dhoni', 'cricketer who captained the national team', 200_000),
  person('Rajinikanth', 'actor who works in Tamil cinema', 200_000),
  person('Rohan Bopanna', 'professional tennis player', 90_000),
  article('Rohan', 'Rohan is a fictional kingdom in the novels of J. R. R. Tolkien.', ['Fictional kingdoms']),
  {
    ...article('Tanmayee', 'Tanmayee is an Indian feminine given name.', ['Indian feminine given names'], 900),
    links: ['K. Tanmayee'],
  },
  person('K. Tanmayee', 'playback singer', 30_000),
  person('Yuzvendra Chahal', 'international cricketer', 40_000),
  redirect('Yuzvendra', 'Yuzvendra Chahal'),
  person('Vikram Gawde', 'politician', 1500),
  article('List of mayors', 'This list of mayors includes Vikram Gawde.', [], 90_000),
];

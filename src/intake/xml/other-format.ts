// How the messages start for XML that is no report. The catalogue adds the formats that are read, which it alone knows.

export const HTML_PAGE = 'This is an HTML page.';
export const OTHER_ROOT = 'This is XML with the root';

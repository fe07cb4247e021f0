/** Matches a path into installed packages, or into a language's own library. */
export const LIBRARY_PATH =
  /node_modules|(site|dist)-packages|\/(lib\/(python|ruby|go)|gems|pkg\/mod|go[\d.-]*\/src|rustc)/;

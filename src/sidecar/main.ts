export {}; // SEAM

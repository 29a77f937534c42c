"""Where definitions come from: packs, their checks, and the library that ships."""

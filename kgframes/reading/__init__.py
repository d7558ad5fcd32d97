"""English text to frame instances: `documents` gives sentences, and `reader` reads them."""

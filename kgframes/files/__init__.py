"""Files as such: finding, decoding and writing them. Nothing here knows of frames."""

"""The default labeler: `clusters` weigh the arguments, `priors` the word, and `model` joins the two."""

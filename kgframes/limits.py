"""Every limit on input. Each lies well above what real files hold; past it, we refuse at once."""

ELEMENTS = 1_000  # per instance; FrameNet's annotations have at most 11
NESTING = 200  # levels of XML elements, JSON values or brackets in a query
XML_ENTITY_CHARACTERS = 10_000  # one entity, expanded; a namespace has under 200
XML_EXPANSION = 50  # how many times longer its entities may make a document
RDF_LINE_CHARACTERS = 8_000_000  # a line of N-Triples or N-Quads
QUERY_CHARACTERS = 1_000_000
MATRIX_INSTANCES = 15_000  # in one frame, for the linkages that need all pairs at once: 1.8 GB
TEXT_LINE_CHARACTERS = 20_000_000  # a line of a text file, or a cell of a table; a long novel has 3 million
QUERY_OPERATORS = 2_500  # operators, patterns and brackets in a query, outside VALUES
REQUEST_BYTES = 4_000_000  # a request to the server
RESULT_BYTES = 200_000_000  # its answer
WORKER_BYTES = 4_000_000_000  # the memory in which the server works out one answer
EXPLORER_SENTENCE_CHARACTERS = 2_000  # in the explorer's box

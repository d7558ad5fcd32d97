"""Frame instances to and from RDF. `files` has `read` and `write`.

Reading goes from `syntax` to `statements` to `assemble`, and writing from `describe` to `syntax`.
"""

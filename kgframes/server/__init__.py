"""The SPARQL endpoint and the explorer.

`app` speaks HTTP and never touches the store. It hands each request to one of the `workers`, which
works out the whole reply (`protocol`, `explorer`) from the graph that is `served`.
"""

"""The jobs, which alone know every stage.

`jobs` has `build`, `add` and `remove`: they read `documents`, and run the `stages` that write the `graphs`.
`extraction` and `completion` go from files to a file.
"""

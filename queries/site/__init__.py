"""The pages of `serve`, as a plugin of Datasette.

`pages` says which panels make each page. A panel is a function that reads the database and renders some HTML, and
`workers` runs it in another process, so that a slow one holds up neither its page nor any other.
"""

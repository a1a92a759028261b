"""The most stack that each function can use, for the `stack` rule and the `stack_depths` view alike.

`graph.py` reads a snapshot's calls, and `depths.py` adds up the frames along them. `storing.py` keeps the result
whenever a snapshot is stored. The rule works it out again, with the targets and sizes that it declares.
"""

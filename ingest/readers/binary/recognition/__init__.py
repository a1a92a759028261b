"""Recognises the functions of a relinked program, so that they need not be disassembled again.

Reading a function depends on its bytes, and on what the program answers about the addresses in them. A memo keeps the
questions, a digest of the answers and the result, with each address given by how the function came by it. If the bytes
are the same but for their address fields, and the new program gives the same answers, the result is the same.
"""

"""Names the variable that each instruction reaches by an offset, from a section anchor or from the thread pointer.

GCC loads one address, its section anchor, and reaches many variables from it: `ldr w1, [x0, #20]`. The 20 changes
whenever a variable is added, and says nothing of which variable is meant. So the address is followed through the
function. Each access gets a referent for what lies there, and its numbers no longer count. Nor do those of the
instructions that built the address, unless it is also put to some other use.

`steps` says what each instruction does to addresses, `flow` runs those over the blocks, and `marks` gives the verdict.
"""

"""A grammar of the rules that people make up, and the posterior over them, for any world.

`tests` and `atoms` give the smallest conditions, and `concepts` combines them. `branching`,
`lookup` and `prototypes` are the three ways to build a rule, which `grammars` weighs. `posterior`
draws the rules that fit some labels. Nothing here lists the items of a world: a condition is judged
by the labelled rows that it holds for. The body's inference and the Bayesian agents all use it.
"""

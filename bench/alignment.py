"""FastTree's input, and the part of its output that does not depend on timing."""

import random
import re

BASES = "ACGT"
MUTATION_RATE = 0.04


def evolve_alignment(species: int, sites: int) -> str:
    """DNA sequences in FASTA format that descend from one ancestor by random splits."""
    generator = random.Random(1)

    def mutate(sequence: str) -> str:
        return "".join(
            generator.choice(BASES) if generator.random() < MUTATION_RATE else base
            for base in sequence
        )

    living = ["".join(generator.choices(BASES, k=sites))]
    while len(living) < species:
        parent = living.pop(generator.randrange(len(living)))
        living += [mutate(parent), mutate(parent)]
    return "".join(f">s{number}\n{sequence}\n" for number, sequence in enumerate(living))


def topology(newick: str) -> str:
    """The splits of an unrooted tree.

    Threaded FastTree joins neighbours in an order that varies, which moves the
    root and the last digits of the branch lengths.
    """
    open_clades: list[set[str]] = [set()]
    clades = []
    for token in re.findall(r"[()]|s\d+", newick):
        if token == "(":
            open_clades.append(set())
        elif token == ")":
            clades.append(open_clades.pop())
            open_clades[-1] |= clades[-1]
        else:
            open_clades[-1].add(token)
    leaves = open_clades[0]
    return str(sorted(sorted(leaves - clade if "s0" in clade else clade) for clade in clades))

"""An ordinary mpi4py program for 3 ranks. It prints "right" or "wrong" for each check."""

import math
import random
from array import array

from mpi4py import MPI

SEED = 2027
RANKS = 3
COUNT = 200 * RANKS

comm = MPI.COMM_WORLD
rank = comm.Get_rank()
generator = random.Random(SEED)
rows = [[generator.uniform(-1, 1) * 2 ** generator.uniform(-8, 8) for _ in range(COUNT)]
        for _ in range(RANKS)]


def column_sums(last_rank: int) -> array:
    """math.fsum is correctly rounded."""
    return array("d", map(math.fsum, zip(*rows[: last_rank + 1])))


def report(check: str, right_here: bool) -> None:
    right = all(comm.allgather(right_here))
    if rank == 0:
        print("right" if right else "wrong", check)


def zeros(count: int = COUNT) -> array:
    return array("d", [0] * count)


def main() -> None:
    mine, sums = array("d", rows[rank]), column_sums(RANKS - 1)
    if rank == 0:
        print("seed", SEED)

    comm.Allreduce(mine, result := zeros())
    report("Allreduce", result == sums)
    comm.Allreduce(MPI.IN_PLACE, result := array("d", mine))
    report("Allreduce in place", result == sums)
    comm.Allreduce([mine, MPI.C_DOUBLE_COMPLEX], [result := zeros(), MPI.C_DOUBLE_COMPLEX])
    report("complex Allreduce", result == sums)
    comm.Reduce(mine, result := zeros(), root=1)
    report("Reduce", rank != 1 or result == sums)
    comm.Scan(mine, result := zeros())
    report("Scan", result == column_sums(rank))
    share = COUNT // RANKS
    comm.Reduce_scatter_block(mine, result := zeros(share))
    report("Reduce_scatter_block", result == sums[rank * share : (rank + 1) * share])

    comm.Iallreduce(mine, result := zeros()).Wait()
    report("Iallreduce, Wait", result == sums)
    request = comm.Iallreduce(mine, result := zeros())
    while not request.Test():
        pass
    report("Iallreduce, Test", result == sums)
    prefixes, result = zeros(), zeros()
    MPI.Request.Waitall([comm.Iscan(mine, prefixes), comm.Iallreduce(mine, result)])
    report("Iscan and Iallreduce, Waitall", prefixes == column_sums(rank) and result == sums)


main()

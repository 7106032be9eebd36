"""Checks samesum sum and dot on seeded arrays against exact rational arithmetic."""

import os
import subprocess
import unittest
from fractions import Fraction
from pathlib import Path

import h5py
import netCDF4
import numpy as np

SEED = int(os.environ.get("SAMESUM_TEST_SEED", "1"))
print(f"SAMESUM_TEST_SEED={SEED}")
random = np.random.default_rng(SEED)


def samesum(line: str, piped: str | None = None) -> subprocess.CompletedProcess:
    data = Path(piped).read_bytes() if piped else b""
    return subprocess.run(["samesum", *line.split()], input=data, capture_output=True, timeout=60)


def exact_dot(x: np.ndarray, y: np.ndarray) -> Fraction:
    return sum(Fraction(float(a)) * Fraction(float(b)) for a, b in zip(x.flat, y.flat))


def exact_sum(x: np.ndarray) -> list[Fraction]:
    parts = [x.real, x.imag] if x.dtype.kind == "c" else [x]
    return [exact_dot(part, np.ones(x.shape)) for part in parts]


def draw(dtype: str, shape: tuple[int, ...]) -> np.ndarray:
    kind = np.dtype(dtype).kind
    if kind in "iu":
        limits = np.iinfo(dtype)
        values = random.integers(max(limits.min, -(2**53)), min(limits.max, 2**53), shape)
    else:
        values = random.normal(size=shape) * 2.0 ** random.integers(-30, 30, shape)
    if kind == "c":
        values = values + 1j * random.normal(size=shape)
    return np.asarray(values).astype(dtype)


class Case(unittest.TestCase):
    def prints(self, line: str, expected: list, piped: str | None = None, note: str = "") -> None:
        run = samesum(line, piped)
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertEqual([float(word) for word in run.stdout.split()], list(map(float, expected)))
        self.assertRegex(run.stderr.decode(), note or "^$")

    def refuses(self, line: str, cause: str, piped: str | None = None) -> None:
        run = samesum(line, piped)
        self.assertEqual((run.returncode, run.stdout), (2, b""))
        self.assertIn(cause, run.stderr.decode())


class NumPy(Case):
    def test_every_type_in_both_byte_orders(self) -> None:
        for code in "f4 f8 c8 c16 i1 i2 i4 i8 u1 u2 u4 u8".split():
            for order, suffix in (("<", "le"), (">", "be")):
                x = draw(order + code, tuple(random.integers(1, 9, random.integers(0, 4))))
                with open("x.npy", "wb") as file:
                    np.lib.format.write_array(file, x, (random.integers(1, 4), 0))
                x.tofile("x.raw")
                self.prints("sum x.npy", exact_sum(x))
                self.prints(f"sum --type {x.dtype.name}{suffix} -", exact_sum(x), "x.raw")

    def test_long_empty_and_cut_short(self) -> None:
        x = draw(">f4", (40000,))
        np.save("x.npy", x)
        self.prints("sum -", exact_sum(x), "x.npy")
        os.truncate("x.npy", 150000)
        self.refuses("sum x.npy", "the header declares 40000 values")
        self.refuses("sum -", "the file ends after", "x.npy")
        np.save("x.npy", np.zeros((0, 3)))
        self.prints("sum x.npy", [0])
        self.refuses("sum -c 2 x.npy", "--column does not apply")

    def test_dot_pairs_by_index_in_either_order(self) -> None:
        x, y = draw("f8", (3, 1, 4, 5)), draw("f4", (3, 4, 5))
        for x_order, y_order in ("CC", "CF", "FC", "FF"):
            np.save("x.npy", np.asarray(x, order=x_order))
            np.save("y.npy", np.asarray(y, order=y_order))
            self.prints("dot x.npy y.npy", [exact_dot(x, y)])
        np.save("y.npy", y.reshape(3, 5, 4))
        self.refuses("dot x.npy y.npy", "a 3 x 4 x 5 array pairs only")

    def test_complex(self) -> None:
        x, y = draw("c16", (9,)), draw("c8", (9,))
        np.save("x.npy", x)
        np.save("y.npy", y)
        (rr, ri), (ir, ii) = [[exact_dot(a, b) for b in (y.real, y.imag)] for a in (x.real, x.imag)]
        self.prints("dot x.npy y.npy", [rr - ii, ri + ir])
        self.prints("dot --conjugate x.npy y.npy", [rr + ii, ri - ir])
        self.prints("dot --part real --part imag x.npy y.npy", [ri])
        self.prints("sum --part imag x.npy", exact_sum(x.imag))

    def test_options_for_one_file_of_two(self) -> None:
        np.save("x.npy", np.array([2.0, np.inf, 3.0]))
        Path("t.csv").write_text("a,b\n1,10\n2,\n4,100\n")
        self.prints("dot -c b --missing NA x.npy t.csv", [320], note="left out 1 missing value")
        self.prints("dot -c a -c b --missing NA t.csv t.csv", [410], note="left out 1")


@unittest.skipIf(b"netCDF-C: none" in samesum("info").stdout, "built without netCDF-C")
class NetCDF(Case):
    def test_every_format(self) -> None:
        for kind in ("NETCDF3_CLASSIC", "NETCDF3_64BIT_OFFSET", "NETCDF3_64BIT_DATA", "NETCDF4"):
            packed, x = draw("i2", (3, 5)) // 2, draw("f4", (3, 5))
            land = np.arange(15).reshape(3, 5) % 4 == 0
            with netCDF4.Dataset("f.nc", "w", format=kind) as file:
                file.title = "a test"
                file.createDimension("time", None)
                file.createDimension("x", 5)
                file.createVariable("x", "f8", ("x",))[:3] = [1, 2, 4]
                sst = file.createVariable("sst", "i2", ("time", "x"), fill_value=-32000)
                sst[:] = np.where(land, -32000, packed)
                sst.scale_factor, sst.add_offset = 0.01, 273.15
                area = file.createVariable("area", "f4", ("time", "x"))
                area[:] = np.where(land, 1e20, x)
                area.setncatts({"missing_value": 1e20})
            sea = packed[~land] * 0.01 + 273.15
            self.prints("sum -v sst f.nc", exact_sum(sea), note="left out 4 missing values")
            self.prints("sum -v x -", [7], "f.nc", note="left out 2")
            self.prints("dot -v sst -v area f.nc f.nc", [exact_dot(sea, x[~land])], note="out 4")
            self.refuses("sum f.nc", "--variable with one of 'x', 'sst', 'area'")
            os.truncate("f.nc", os.path.getsize("f.nc") - 1)
            self.refuses("sum -v area f.nc", "HDF error" if kind == "NETCDF4" else "cut short")

    def test_unsigned_bytes_and_nan_fill(self) -> None:
        with netCDF4.Dataset("f.nc", "w", format="NETCDF3_CLASSIC") as file:
            file.createDimension("time", None)
            file.createDimension("x", 3)
            count = file.createVariable("count", "i1", ("time",))
            count[:] = [-127, -1, 5]
            count.setncattr("_Unsigned", "true")
            file.createVariable("t", "f8", ("x",), fill_value=np.nan)[:] = [1, np.nan, 2]
        self.prints("sum -v count f.nc", [129 + 255 + 5])
        self.prints("sum -v t f.nc", [3], note="left out 1")

    def test_hdf5_in_several_slabs(self) -> None:
        x = np.arange(2 * 700 * 800, dtype=">f4").reshape(2, 700, 800)
        np.save("x.npy", x)
        with h5py.File("f.h5", "w", userblock_size=512) as file:
            file["run/x"] = x
        self.prints("sum f.h5", [x.size * (x.size - 1) // 2])
        self.prints("dot -v /run/x f.h5 x.npy", [(x.astype("i8") ** 2).sum()])

    def test_hdf5_hazards(self) -> None:
        with h5py.File("f.h5", "w") as file:
            file.create_dataset("huge", (10**8, 10**8), "f8", chunks=(10, 10))
            file["long"] = [2**53 + 1]
            file["white"] = np.array([65535, 1], "u2")
        self.refuses("sum -v huge f.h5", "the header declares 10000000000000000 values")
        self.refuses("sum -v long f.h5", "too long for a double")
        self.prints("sum -v white f.h5", [65536])


unittest.main()

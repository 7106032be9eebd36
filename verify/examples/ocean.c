/* Generates the heat budget of a toy ocean: the net heating of each one-degree cell, in watts.
 *
 * Currents and eddies carry about 1e13 W across a cell's faces, but what leaves one cell enters the
 * next, so the total is only the slight warming through the surface. No libm function is used, and
 * POSIX fixes erand48, so the field is the same everywhere. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { LATITUDES = 160, LONGITUDES = 360 };

static const double current_watts = 1e13, eddy_watts = 4e12;
static const double equator_cell_square_metres = 1.2e10, warming_watts_per_square_metre = 1e-4;

/* From -1 at the southern edge to +1 at the northern. */
static double latitude(int row)
{
    return (2.0 * row + 1) / LATITUDES - 1;
}

/* Two continents, which leave a channel open around the south. */
static bool is_sea(int row, int column)
{
    bool continent = (column >= 40 && column < 130) || (column >= 250 && column < 300);
    return row < LATITUDES && !(continent && row > LATITUDES / 5);
}

static double face_flux(double current, unsigned short *random_state)
{
    return current * current_watts + (2 * erand48(random_state) - 1) * eddy_watts;
}

int main(void)
{
    static double heating[LATITUDES + 1][LONGITUDES];
    unsigned short random_state[3] = {1, 2, 3};
    for (int row = 0; row < LATITUDES; row++) {
        double y = latitude(row), width = 1 - 0.8 * y * y;
        for (int column = 0; column < LONGITUDES; column++) {
            if (!is_sea(row, column))
                continue;
            int east = (column + 1) % LONGITUDES;
            double eastward = is_sea(row, east) ? face_flux(3 * y * y - 1, random_state) : 0;
            double northward = is_sea(row + 1, column) ? face_flux(y * width, random_state) : 0;
            double surface = warming_watts_per_square_metre * equator_cell_square_metres * width;
            heating[row][column] += surface - eastward - northward;
            heating[row][east] += eastward;
            heating[row + 1][column] += northward;
        }
    }

    puts("# Generated, not measured: the net heating of each cell of a toy ocean, in watts");
    for (int row = 0; row < LATITUDES; row++)
        for (int column = 0; column < LONGITUDES; column++)
            if (is_sea(row, column))
                printf("%.17g\n", heating[row][column]);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}

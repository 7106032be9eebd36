#include "fate.h"
#include "operations.h"
#include "types.h"

static bool does_no_arithmetic(MPI_Op op)
{
    return op == MPI_LAND || op == MPI_LOR || op == MPI_LXOR || op == MPI_BAND || op == MPI_BOR ||
           op == MPI_BXOR || op == MPI_REPLACE || op == MPI_NO_OP || op == MPI_OP_NULL;
}

enum fate samesum_private_fate_of_passed(MPI_Datatype type, MPI_Op op)
{
    if (does_no_arithmetic(op) || ssum_is_own_op(op) || !ssum_type_may_hold_floats(type))
        return FATE_ORDER_FREE;
    if (operation_of(op) == OP_COUNT)
        return FATE_USER_OPERATION;
    if (type == MPI_BYTE) /* some libraries add these, as integers */
        return FATE_ORDER_FREE;
    struct datatype description;
    return ssum_describe_type(type, &description) ? FATE_NATIVE_MODE : FATE_OTHER_TYPE;
}

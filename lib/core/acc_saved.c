/* The saved form of an accumulator. papers/manual/checkpoints.md gives the bytes. */
#include "acc.h"

static const char magic[] = "samesumA";

enum {
    FORM_VERSION = 1,
    MAGIC_BYTES = sizeof magic - 1,
    HEAD_BYTES = MAGIC_BYTES + sizeof(uint32_t),
    CHECKSUM_BYTES = sizeof(uint32_t)
};
_Static_assert(HEAD_BYTES + (WORD_DIGITS - WORD_TERMS) * sizeof(int64_t) +
                       (ACC_WORDS - WORD_DIGITS) * (size_t)DIGIT_BITS / 8 + CHECKSUM_BYTES ==
                   SAMESUM_ACC_BYTES,
               "another layout needs another version of the form");

static size_t bytes_in_word(int word)
{
    return word < WORD_DIGITS ? sizeof(int64_t) : DIGIT_BITS / 8;
}

static unsigned char *put(unsigned char *at, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        at[i] = (unsigned char)(value >> 8 * i);
    return at + size;
}

static uint64_t get(const unsigned char *at, size_t size)
{
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | at[size];
    return value;
}

/* The CRC-32 of zlib and PNG. */
static uint32_t checksum(const unsigned char *bytes, size_t size)
{
    uint32_t remainder = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        remainder ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            remainder = remainder >> 1 ^ (remainder & 1 ? UINT32_C(0xedb88320) : 0);
    }
    return ~remainder;
}

void samesum_acc_save(const samesum_acc *acc, void *bytes)
{
    samesum_acc carried = *acc; /* once carried, the digits depend only on the value */
    samesum_private_exact_carry(carried.private_words, ACC_LAYOUT);
    memcpy(bytes, magic, MAGIC_BYTES);
    unsigned char *at = put((unsigned char *)bytes + MAGIC_BYTES, FORM_VERSION, sizeof(uint32_t));
    for (int word = WORD_TERMS; word < ACC_WORDS; word++)
        at = put(at, (uint64_t)carried.private_words[word], bytes_in_word(word));
    put(at, checksum(bytes, SAMESUM_ACC_BYTES - CHECKSUM_BYTES), CHECKSUM_BYTES);
}

int samesum_acc_restore(samesum_acc *acc, const void *bytes, size_t size)
{
    const unsigned char *at = bytes;
    if (!acc || (!at && size > 0))
        return SAMESUM_ERR_NULL;
    if (size < HEAD_BYTES || memcmp(at, magic, MAGIC_BYTES) != 0)
        return SAMESUM_ERR_DAMAGED;
    uint64_t version = get(at + MAGIC_BYTES, sizeof(uint32_t));
    if (version > FORM_VERSION) /* its size and checksum may be any */
        return SAMESUM_ERR_NEWER;
    if (version != FORM_VERSION || size != SAMESUM_ACC_BYTES ||
        get(at + size - CHECKSUM_BYTES, CHECKSUM_BYTES) != checksum(at, size - CHECKSUM_BYTES))
        return SAMESUM_ERR_DAMAGED;

    samesum_acc_init(acc);
    int64_t *words = acc->private_words;
    at += HEAD_BYTES;
    for (int word = WORD_TERMS; word < ACC_WORDS; at += bytes_in_word(word++))
        words[word] = (int64_t)get(at, bytes_in_word(word));
    words[ACC_WORDS - 1] = (int32_t)words[ACC_WORDS - 1]; /* the last digit has the sign */
    words[WORD_LOAD] = 1;
    return SAMESUM_SUCCESS;
}

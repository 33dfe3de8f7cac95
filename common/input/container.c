#include "common/input/container.h"

static bool has_at(Text head, size_t offset, Text magic)
{
    return head.size >= offset && text_starts_with(text_after(head, offset), magic);
}

static bool is_gzip(Text head)
{
    return has_at(head, 0, TEXT("\x1f\x8b"));
}

static bool is_zstd(Text head)
{
    /* pzstd begins with a skippable frame. */
    return has_at(head, 0, TEXT("\x28\xb5\x2f\xfd")) ||
           (has_at(head, 1, TEXT("\x2a\x4d\x18")) && (head.data[0] & 0xf0) == 0x50);
}

static bool is_xz(Text head)
{
    return has_at(head, 0, TEXT("\3757zXZ\0"));
}

static bool is_bzip2(Text head)
{
    /* After the level comes a block, or the end of an empty stream. */
    return has_at(head, 0, TEXT("BZh")) &&
           (has_at(head, 4, TEXT("1AY&SY")) || has_at(head, 4, TEXT("\x17\x72\x45\x38\x50\x90")));
}

static bool is_zip(Text head)
{
    /* A member, or the index of an empty archive. */
    return has_at(head, 0, TEXT("PK\3\4")) || has_at(head, 0, TEXT("PK\5\6"));
}

/* The oldest tar has no magic: only a checksum in octal, summed as if that field were spaces. */
static bool has_tar_checksum(Text head)
{
    enum { FIELD = 148, DIGITS = 6, FIELD_SIZE = 8 };
    if (head.size < CONTAINER_HEAD_SIZE || head.data[FIELD + DIGITS] != 0)
        return false;
    unsigned long sum = 0;
    for (size_t i = 0; i < CONTAINER_HEAD_SIZE; i++)
        sum += i >= FIELD && i < FIELD + FIELD_SIZE ? ' ' : (uint8_t)head.data[i];
    return strtoul(head.data + FIELD, NULL, 8) == sum;
}

static bool is_tar(Text head)
{
    return has_at(head, 257, TEXT("ustar\0")) || has_at(head, 257, TEXT("ustar  \0")) ||
           has_tar_checksum(head);
}

static const Container containers[] = {
    {.matches = is_gzip, .kind = CONTAINER_GZIP},
    {.matches = is_zstd, .kind = CONTAINER_COMPRESSED, .packing = PACKING_ZSTD},
    {.matches = is_xz, .kind = CONTAINER_COMPRESSED, .packing = PACKING_XZ},
    {.matches = is_bzip2, .kind = CONTAINER_COMPRESSED, .packing = PACKING_BZIP2},
    {.matches = is_zip, .kind = CONTAINER_ARCHIVE, .packing = PACKING_ZIP},
    {.matches = is_tar, .kind = CONTAINER_ARCHIVE, .packing = PACKING_TAR},
};

const Container *container_identify(Text head)
{
    for (size_t i = 0; i < COUNT_OF(containers); i++) {
        if (containers[i].matches(head))
            return &containers[i];
    }
    return NULL;
}

/* The kernels' few vector operations, for AVX-512, AVX2 and any other processor. */
#include <assert.h>
#include <stdint.h>
#include <string.h>
#if defined(__x86_64__)
#include <cpuid.h>
#endif
#if defined(__AVX2__)
#include <immintrin.h>
#endif

/* A bit for each name in FEATURES, in limits.pyx. */
static inline int processor_features(void) {
#if defined(__x86_64__)
#define HAS(name) (__builtin_cpu_supports(name) != 0)
    unsigned a, b, c, d;  /* Older compilers have no name for LZCNT. */
    int lzcnt = __get_cpuid(0x80000001, &a, &b, &c, &d) && c & bit_LZCNT;
    return HAS("avx2") | HAS("bmi") << 1 | HAS("bmi2") << 2 | HAS("popcnt") << 3 | lzcnt << 4
         | HAS("avx512f") << 5 | HAS("avx512bw") << 6 | HAS("avx512vl") << 7;
#else
    return 0;
#endif
}

/* Without the empty statement, GCC deletes calls to a function that only prefetches. */
static inline void prefetch(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile("");
}

/* ---- Lanes: one bound for each of 30 letters, 0 to 32767, in a 64-byte row whose last
   two lanes hold other data. Sums saturate, so the top value stands for infinity, and
   they clear those two lanes. ---- */

#define LETTER_LANES 0x3fffffffu

#if defined(__AVX512BW__)

typedef __m512i Lanes;
static inline Lanes lanes_load(const int16_t *row) { return _mm512_load_si512(row); }
static inline void lanes_store(int16_t *row, Lanes a) { _mm512_store_si512(row, a); }
static inline Lanes lanes_add(Lanes a, Lanes b) { return _mm512_maskz_adds_epi16(LETTER_LANES, a, b); }
static inline __m256i lanes_fold(Lanes a) {
    return _mm256_max_epi16(_mm512_castsi512_si256(a), _mm512_extracti64x4_epi64(a, 1));
}

#elif defined(__AVX2__)

typedef struct { __m256i low, high; } Lanes;
static inline Lanes lanes_load(const int16_t *row) { return *(const Lanes *)row; }
static inline void lanes_store(int16_t *row, Lanes a) { *(Lanes *)row = a; }
static inline Lanes lanes_add(Lanes a, Lanes b) {
    __m256i high = _mm256_blend_epi32(_mm256_adds_epi16(a.high, b.high), _mm256_setzero_si256(), 0x80);
    return (Lanes){_mm256_adds_epi16(a.low, b.low), high};
}
static inline __m256i lanes_fold(Lanes a) { return _mm256_max_epi16(a.low, a.high); }

#else

typedef int16_t Eight __attribute__((vector_size(16)));
typedef union { Eight piece[4]; int16_t at[32]; } Lanes;
static inline Lanes lanes_load(const int16_t *row) { return *(const Lanes *)row; }
static inline void lanes_store(int16_t *row, Lanes a) { *(Lanes *)row = a; }
static inline Lanes lanes_add(Lanes a, Lanes b) {
    static const Lanes spare = {{[3] = {0, 0, 0, 0, 0, 0, -1, -1}}};
    for (int i = 0; i < 4; i++) {
        Eight sum = a.piece[i] + b.piece[i];
        a.piece[i] = (sum | sum >> 15) & INT16_MAX & ~spare.piece[i];
    }
    return a;
}

#endif

/* The largest lane of a sum. */
static inline int lanes_max(Lanes a) {
#if defined(__AVX2__)
    __m256i half = lanes_fold(a);
    __m128i quarter = _mm_max_epi16(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
    return (uint16_t)~_mm_cvtsi128_si32(_mm_minpos_epu16(_mm_xor_si128(quarter, _mm_set1_epi8(-1))));
#else
    int16_t best = 0;
    for (int i = 0; i < 32; i++) best = a.at[i] > best ? a.at[i] : best;
    return best;
#endif
}

/* The letters whose lane is above `limit`, a bit each. */
static inline uint32_t letters_above(const int16_t *row, int16_t limit) {
#if defined(__AVX512BW__)
    return _mm512_mask_cmpgt_epi16_mask(LETTER_LANES, lanes_load(row), _mm512_set1_epi16(limit));
#elif defined(__AVX2__)
    Lanes a = lanes_load(row);
    __m256i limits = _mm256_set1_epi16(limit);
    __m256i above = _mm256_packs_epi16(_mm256_cmpgt_epi16(a.low, limits), _mm256_cmpgt_epi16(a.high, limits));
    return _mm256_movemask_epi8(_mm256_permute4x64_epi64(above, 0xd8)) & LETTER_LANES;
#else
    uint32_t letters = 0;
    for (int i = 0; i < 30; i++) letters |= (uint32_t)(row[i] > limit) << i;
    return letters;
#endif
}

/* ---- Keys: twelve 5-bit digits. Digit i is word[layout[i]]; a layout byte of 128 gives 0. ---- */

static inline uint64_t gather_digits(const uint8_t *word, const uint8_t *layout) {
#if defined(__AVX2__)
    __m128i digits = _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)word), _mm_loadu_si128((const __m128i *)layout));
    return _pext_u64(_mm_cvtsi128_si64(digits), 0x1f1f1f1f1f1f1f1f)
         | (uint64_t)_pext_u32(_mm_extract_epi32(digits, 2), 0x1f1f1f1f) << 40;
#else
    uint64_t key = 0;  /* Here the caller's word[128] supplies the 0. */
    for (int i = 0; i < 12; i++) key |= (uint64_t)word[layout[i]] << 5 * i;
    return key;
#endif
}

/* ---- Totals: sixteen 32-bit running totals, one for each digit of a key. ---- */

#if defined(__AVX512BW__)
#define TOTALS_WIDTH 16
#elif defined(__AVX2__)
#define TOTALS_WIDTH 8
#else
#define TOTALS_WIDTH 4
#endif
typedef int32_t Piece __attribute__((vector_size(4 * TOTALS_WIDTH)));
typedef union { Piece piece[16 / TOTALS_WIDTH]; int32_t at[16]; } Totals;

/* Sets the totals below `lane` to its value, then raises to that value plus `points` the
   total of each digit that is 0, and total 0. Digit i has total i + 1. Returns the sum. */
static inline int32_t totals_step(Totals *totals, int lane, int32_t points, uint64_t digits) {
    static const Totals lanes = {.at = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
    static const Totals low = {.at = {0, 31, 31 << 5, 31 << 10, 31 << 15, 31 << 20, 31 << 25}};
    static const Totals high = {.at = {[7] = 31, 31 << 5, 31 << 10, 31 << 15, 31 << 20, 31 << 25}};
#if defined(__AVX512BW__)
    __m512i all = (__m512i)totals->piece[0], at = _mm512_set1_epi32(lane);
    __m512i start = _mm512_permutexvar_epi32(at, all);
    __m512i sum = _mm512_add_epi32(start, _mm512_set1_epi32(points));
    __m512i digit = (__m512i)((low.piece[0] & (int32_t)digits) | (high.piece[0] & (int32_t)(digits >> 30)));
    all = _mm512_mask_mov_epi32(all, _mm512_cmplt_epi32_mask((__m512i)lanes.piece[0], at), start);
    totals->piece[0] = (Piece)_mm512_mask_max_epi32(all, _mm512_testn_epi32_mask(digit, digit), all, sum);
    return _mm_cvtsi128_si32(_mm512_castsi512_si128(sum));
#elif defined(__AVX2__)
    __m256i at = _mm256_set1_epi32(lane), zero = _mm256_setzero_si256();
    __m256i from_low = _mm256_cmpgt_epi32(_mm256_set1_epi32(8), at);
    __m256i start = _mm256_permutevar8x32_epi32(
        _mm256_blendv_epi8((__m256i)totals->piece[1], (__m256i)totals->piece[0], from_low), at);
    __m256i sum = _mm256_add_epi32(start, _mm256_set1_epi32(points));
    for (int i = 0; i < 2; i++) {
        __m256i below = _mm256_cmpgt_epi32(at, (__m256i)lanes.piece[i]);
        __m256i all = _mm256_blendv_epi8((__m256i)totals->piece[i], start, below);
        Piece digit = (low.piece[i] & (int32_t)digits) | (high.piece[i] & (int32_t)(digits >> 30));
        totals->piece[i] = (Piece)_mm256_max_epi32(all, sum & _mm256_cmpeq_epi32((__m256i)digit, zero));
    }
    return _mm256_cvtsi256_si32(sum);
#else
    int32_t start = totals->at[lane], sum = start + points;
    for (int i = 0; i < 16 / TOTALS_WIDTH; i++) {
        Piece below = lanes.piece[i] < lane;
        Piece all = (below & start) | (~below & totals->piece[i]);
        Piece digit = (low.piece[i] & (int32_t)digits) | (high.piece[i] & (int32_t)(digits >> 30));
        Piece raise = (digit == 0) & (all < sum);
        totals->piece[i] = (raise & sum) | (~raise & all);
    }
    return sum;
#endif
}

/* ---- Boards: 32 cells, each holding the bits of its letters. ---- */

/* The cells of `among` that hold one of `letters`, a bit each. */
static inline uint32_t cells_holding(const uint32_t *board, uint32_t letters, uint32_t among) {
#if defined(__AVX512BW__)
    __m512i wanted = _mm512_set1_epi32(letters);
    uint32_t low = _mm512_test_epi32_mask(_mm512_loadu_si512(board), wanted);
    uint32_t high = _mm512_test_epi32_mask(_mm512_loadu_si512(board + 16), wanted);
    return (low | high << 16) & among;
#elif defined(__AVX2__)
    __m256i wanted = _mm256_set1_epi32(letters);
    uint32_t missing = 0;
    for (int i = 0; i < 32; i += 8) {
        __m256i held = _mm256_and_si256(_mm256_loadu_si256((const __m256i *)(board + i)), wanted);
        missing |= (uint32_t)_mm256_movemask_ps((__m256)_mm256_cmpeq_epi32(held, _mm256_setzero_si256())) << i;
    }
    return ~missing & among;
#else
    uint32_t cells = 0;
    for (; among; among &= among - 1)
        cells |= among & -among & -(uint32_t)((board[__builtin_ctz(among)] & letters) != 0);
    return cells;
#endif
}

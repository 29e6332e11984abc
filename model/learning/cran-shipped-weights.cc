// SPDX-License-Identifier: MIT

#include "cran-learned-beamformer.h"

// The assembler copies the files in, so no installation can lose them or need a search path.
#define CRAN_EMBED_WEIGHTS(name)                                                                   \
    asm(".pushsection .rodata\n"                                                                   \
        ".hidden cran_" #name "_begin, cran_" #name "_end\n"                                       \
        ".globl cran_" #name "_begin, cran_" #name "_end\n"                                        \
        "cran_" #name "_begin: .incbin \"" CRAN_WEIGHTS_FOLDER "/" #name ".safetensors\"\n"        \
        "cran_" #name "_end: .byte 0\n"                                                            \
        ".popsection");                                                                            \
    extern "C" const char cran_##name##_begin[], cran_##name##_end[]

CRAN_EMBED_WEIGHTS(dilearn);
CRAN_EMBED_WEIGHTS(learned);
CRAN_EMBED_WEIGHTS(unrolled);
CRAN_EMBED_WEIGHTS(unrolled_multivariate);

namespace ns3::cran
{

std::string_view
GetShippedWeights(LearnedKind kind)
{
    const auto between = [](const char* begin, const char* end) {
        return std::string_view(begin,
                                reinterpret_cast<uintptr_t>(end) -
                                    reinterpret_cast<uintptr_t>(begin));
    };
    if (kind == LearnedKind::UNROLLED)
    {
        return between(cran_unrolled_begin, cran_unrolled_end);
    }
    if (kind == LearnedKind::UNROLLED_MULTIVARIATE)
    {
        return between(cran_unrolled_multivariate_begin, cran_unrolled_multivariate_end);
    }
    return kind == LearnedKind::LEARNED ? between(cran_learned_begin, cran_learned_end)
                                        : between(cran_dilearn_begin, cran_dilearn_end);
}

} // namespace ns3::cran

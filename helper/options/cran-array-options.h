// SPDX-License-Identifier: MIT

#ifndef CRAN_ARRAY_OPTIONS_H
#define CRAN_ARRAY_OPTIONS_H

#include "cran-options.h"

#include "ns3/cran-channel-file.h"

namespace ns3::cran
{

/// Adds --axes and --variable, which go with --channels.
inline void
AddArrayOptions(Options& options)
{
    options.Add(
        "axes",
        "what the axes of an array in --channels are, like ue=0:10,_,ap,ap,problem,subband,re_im");
    options.Add("variable",
                "the array's name, in a .npz or .mat that has several, like H, H{1} or setup.H");
}

inline ArrayChoice
ReadArrayChoice(const Options& options)
{
    return {options.Get("axes"), options.Get("variable")};
}

} // namespace ns3::cran

#endif // CRAN_ARRAY_OPTIONS_H

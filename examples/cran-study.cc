// SPDX-License-Identifier: MIT

// A study on a realistic link: each controller's goodput and delay against UE speed, or against
// fronthaul capacity. Any option of cran-compare may follow, and cran-report draws the plots.
//   cran-study speed --output=results/speed
//   cran-study prediction --output=results/prediction
//   cran-study capacity --output=results/capacity

#include "ns3/cran-comparison.h"

#include <iostream>
#include <vector>

int
main(int argc, char** argv)
{
    const std::string study = argc > 1 ? argv[1] : "";
    if (study != "speed" && study != "prediction" && study != "capacity")
    {
        std::cerr << "usage: cran-study speed|prediction|capacity [options of cran-compare]\n"
                     "Sweeps UE speed, without or with the wiener predictor, or fronthaul "
                     "capacity, under --profile=realistic with UDP at 25 Mbit/s.\n"
                     "cran-study speed --help lists the options.\n";
        return study == "--help" ? 0 : 2;
    }
    std::vector<std::string> words{argv[0],
                                   "--profile=realistic",
                                   "--controllers=wmmse,unrolled,learned,rzf,mrt",
                                   "--traffic=udp",
                                   "--rate=25Mbps",
                                   "--runs=20",
                                   study == "capacity" ? "--capacity=5,7,9,11,13,17"
                                                       : "--speed=0,1,2,4,8,16"};
    if (study == "prediction")
    {
        words.emplace_back("--csiPredictor=wiener");
    }
    words.insert(words.end(), argv + 2, argv + argc);
    std::vector<char*> arguments;
    arguments.reserve(words.size());
    for (std::string& word : words)
    {
        arguments.push_back(word.data());
    }
    return ns3::cran::CompareControllers(int(arguments.size()), arguments.data());
}

// SPDX-License-Identifier: MIT

#include "cran-row-clusters.h"

#include <Eigen/Core>
#include <algorithm>
#include <numeric>

namespace ns3::cran
{

namespace
{

/// @return for each two APs, the sum over the UEs of the product of their shares of its amplitude
Eigen::MatrixXd
FindAffinities(const ChannelSet& channels, uint32_t aps, std::size_t first, std::size_t count)
{
    const int antennas = channels.aps / int(aps);
    Eigen::MatrixXd affinity = Eigen::MatrixXd::Zero(aps, aps);
    Eigen::VectorXd share(aps);
    for (std::size_t problem = first; problem < first + count; ++problem)
    {
        for (int ue = 0; ue < channels.ues; ++ue)
        {
            share.setZero();
            for (int row = 0; row < channels.aps; ++row)
            {
                for (int band = 0; band < channels.subbands; ++band)
                {
                    share[row / antennas] += std::norm(channels.At(problem, row, ue, band));
                }
            }
            share = (share / (share.sum() + 1e-300)).cwiseSqrt();
            affinity.noalias() += share * share.transpose();
        }
    }
    affinity.diagonal().setZero();
    return affinity;
}

} // namespace

std::vector<uint32_t>
ClusterRows(const ChannelSet& channels,
            uint32_t aps,
            uint32_t clusters,
            std::size_t first,
            std::size_t count)
{
    const Eigen::MatrixXd affinity = FindAffinities(channels, aps, first, count);
    std::vector<uint32_t> cluster(aps);
    Eigen::MatrixXd pull = Eigen::MatrixXd::Zero(aps, clusters);
    for (uint32_t ap = 0; ap < aps; ++ap)
    {
        cluster[ap] = ap * clusters / aps;
        pull.col(cluster[ap]) += affinity.col(ap);
    }
    for (bool swapped = true; swapped;)
    {
        swapped = false;
        for (uint32_t a = 0; a < aps; ++a)
        {
            for (uint32_t b = a + 1; b < aps; ++b)
            {
                const uint32_t from = cluster[a];
                const uint32_t to = cluster[b];
                if (pull(a, to) - pull(a, from) + pull(b, from) - pull(b, to) - 2 * affinity(a, b) >
                    1e-6)
                {
                    pull.col(from) += affinity.col(b) - affinity.col(a);
                    pull.col(to) += affinity.col(a) - affinity.col(b);
                    std::swap(cluster[a], cluster[b]);
                    swapped = true;
                }
            }
        }
    }
    return cluster;
}

ChannelSet
SortRowsByCluster(const ChannelSet& channels, uint32_t aps, uint32_t clusters)
{
    ChannelSet sorted = channels;
    const std::size_t size = std::size_t(channels.aps) / aps * channels.ues;
    std::vector<std::size_t> order(aps);
    for (std::size_t problem = 0; problem < channels.numbers.size(); ++problem)
    {
        const std::vector<uint32_t> cluster = ClusterRows(channels, aps, clusters, problem, 1);
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(), [&cluster](std::size_t a, std::size_t b) {
            return cluster[a] < cluster[b];
        });
        for (std::size_t n = 0; n < std::size_t(aps) * channels.subbands; ++n)
        {
            const std::size_t first = problem * channels.CountValues() + n / aps * aps * size;
            std::copy_n(&channels.values[first + order[n % aps] * size],
                        size,
                        &sorted.values[first + n % aps * size]);
        }
    }
    return sorted;
}

} // namespace ns3::cran

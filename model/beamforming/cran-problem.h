// SPDX-License-Identifier: MIT

#ifndef CRAN_PROBLEM_H
#define CRAN_PROBLEM_H

#include "ns3/cran-matrix.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace ns3::cran
{

/**
 * @ingroup cran
 * Problem (6) for M streams and K UEs: maximise the weighted sum rate under a power limit and a
 * fronthaul limit on each stream. UE k receives y = h_k^H x + z, where z has unit variance.
 */
struct Problem
{
    ComplexMatrix channel;     ///< H, M by K; column k is h_k
    RealVector power;          ///< P_i, the limit of (6b)
    RealVector sqnr;           ///< beta_i of (6c): 0 silences a stream, infinity removes its noise
    RealVector weight;         ///< what each UE's rate counts for
    std::vector<uint32_t> ues; ///< the UE behind each column in a network; empty for a lone problem

    // Further limits. Left as they are, they mean the paper's problem.
    std::vector<uint32_t>
        aps{}; ///< the AP behind each row, which is a port, in order; empty if each is its own
    bool powerByAp{false}; ///< whether the ports of an AP share the sum of their power limits
    Mask serves{};         ///< M by K: which port may carry which UE's beam; empty if all may

    // Context, which a network and cran-solve always fill in.
    RealMatrix meanGain{};      ///< M by K: the mean of |h|^2 over the fading
    RealMatrix errorVariance{}; ///< M by K: of each entry of the channel as it is known
    double timeSeconds{0};      ///< when the slot radiates
    RealVector backlogBytes{};  ///< of each UE
    RealVector delaySeconds{};  ///< how long each UE's next byte has waited
    uint32_t subband{0};        ///< whose channel it has, counted from the lowest

    // Where UEs transmit, data or pilots. Otherwise these are empty.
    RealVector uplinkPower{};  ///< of each UE, in the units in which a port's noise is 1
    std::vector<int> pilots{}; ///< of each UE

    // Where the errors of an AP's ports are correlated; see SumErrors().
    std::vector<std::shared_ptr<const ComplexMatrix>> errorShapes{}; ///< of each UE
    std::vector<uint32_t> ports{}; ///< each row's column in those: its port in the network

    int Streams() const
    {
        return int(channel.rows());
    }

    int Ues() const
    {
        return int(channel.cols());
    }

    /// @return the most that a stream's beams may carry, P / (1 + 1 / beta): equation (8b)
    double BeamPower(int stream) const
    {
        return sqnr[stream] > 0 ? power[stream] / (1 + 1 / sqnr[stream]) : 0;
    }

    bool Serves(int port, int ue) const
    {
        return serves.size() == 0 || serves(port, ue);
    }

    /// @return the row after the last port of this port's AP
    int EndOfAp(int port) const;

    /// @return the row after the last port that shares this port's power limit
    int EndOfLimit(int port) const
    {
        return powerByAp ? EndOfAp(port) : port + 1;
    }

    /**
     * @param factors one for each UE
     * @param servedOnly whether an AP leaves out the UEs that it does not serve
     * @return for each AP, the sum of the covariances of the UEs' errors at its ports, times their
     * factors. These squares stand side by side, so the result has a column for each port.
     */
    ComplexMatrix SumErrors(const RealVector& factors, bool servedOnly = false) const;
};

/// @ingroup cran
/// A controller's answer.
struct Solution
{
    ComplexMatrix beams; ///< V, M by K
    RealVector omega;    ///< the quantisation noise power of each stream

    // Multivariate compression: the links are quantised in turn, and each one's error is fed into
    // those after it. Left empty, their noises are independent.
    ComplexMatrix root{};     ///< L, M by M, of the covariance L L^H, whose diagonal is omega
    std::vector<int> order{}; ///< of the streams; L_ij is zero unless j is i or comes before it

    /// @return Omega, the covariance of the quantisation noise
    ComplexMatrix GetCovariance() const;
};

/// @return beta = 2^C - 1, the paper's Gaussian test channel at C bit/symbol
double GaussianSqnr(double capacity);

/// @return the paper's problem: equal powers, equal capacities and equal weights
Problem MakeProblem(ComplexMatrix channel, double power, double capacity);

/// Makes each run of antennaCount rows one AP, whose ports may share the sum of their power limits.
/// It throws if the rows are no whole number of such APs.
void GroupPortsIntoAps(Problem& problem, int antennaCount, bool powerByAp);

/// Gives a lone problem the context of perfect knowledge, without fading or queues.
void AddLoneContext(Problem& problem);

/// Throws unless the sizes agree and every value is finite (beta aside) and in range.
void Validate(const Problem& problem);

/// @return the beams with the least quantisation noise that the fronthaul allows: equation (8a)
Solution WithQuantisation(const Problem& problem, ComplexMatrix beams);

/// @return a feasible answer from any finite beams: the mask, the common factor (15) that brings
/// the fullest port or AP to its power limit, and the least quantisation noise (8a)
Solution ScaleToLimits(const Problem& problem, ComplexMatrix beams);

/**
 * As above, under multivariate compression. Link i describes its beams and its row of L off the
 * diagonal, and L_ii^2 is the noise that this adds.
 * @param problem the problem
 * @param beams any that are finite
 * @param feedback L, of which only the entries of earlier streams that have any noise count
 * @param order in which the streams are quantised
 */
Solution ScaleToLimits(const Problem& problem,
                       ComplexMatrix beams,
                       ComplexMatrix feedback,
                       std::vector<int> order);

/// @return which limit an answer breaks, in words; empty if it is finite and feasible
std::string FindViolation(const Problem& problem, const Solution& solution);

/// @ingroup cran
/// The two sides of equation (5) at each UE.
struct Reception
{
    RealVector signal;
    RealVector inside;  ///< the other beams and the quantisation noise of the UE's own cluster
    RealVector outside; ///< all that other clusters radiate

    /// Starts with nothing heard.
    void Reset(Eigen::Index ues);

    /**
     * Adds what one cluster radiates.
     * @param channel from some streams to all the listening UEs
     * @param firstStream the cluster's first row in the channel
     * @param firstUe the column of the first UE that the cluster serves
     * @param solution its beams and quantisation noise
     */
    void Add(const Eigen::Ref<const ComplexMatrix>& channel,
             Eigen::Index firstStream,
             Eigen::Index firstUe,
             const Solution& solution);

    /// As Add(), for the mean of what comes through channel errors of these variances.
    void AddLeakage(const RealMatrix& errorVariance,
                    Eigen::Index firstStream,
                    Eigen::Index firstUe,
                    const Solution& solution);

    double Sinr(Eigen::Index ue) const
    {
        return signal[ue] / (1 + inside[ue] + outside[ue]);
    }
};

/// @return log2(1 + sinr), in bit/symbol
double ShannonRate(double sinr);

/// @return each UE's rate (5), in bit/symbol
RealVector Rates(const Problem& problem, const Solution& solution);

} // namespace ns3::cran

#endif // CRAN_PROBLEM_H

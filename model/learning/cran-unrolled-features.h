// SPDX-License-Identifier: MIT

#ifndef CRAN_UNROLLED_FEATURES_H
#define CRAN_UNROLLED_FEATURES_H

#include "cran-unrolled-inputs.h"

#include "ns3/cran-trial.h"

namespace ns3::cran
{

/// What the unrolled networks see of a problem that no stage changes.
template <typename T>
struct UnrolledContext
{
    Plane<T> rivals;       ///< K by K: column k weighs the UEs whose channels are most like k's
    Plane<T> linkGain;     ///< K by M: the transpose of the problem's gain
    Plane<T> streamGain;   ///< one row
    Plane<T> ueDistortion; ///< one row: the mean of 1 / beta over each UE's links
    Plane<T> freedom;      ///< one row
    Plane<T> ranks;        ///< one row
    ComplexPlane<T> scratch;

    void Measure(const UnitProblem<T>& problem);
};

/**
 * The inputs of one stage's networks, with a column for each UE or stream. Each node has its own
 * features, which are logarithms; the mean of its peers'; and the other side's, weighted by beam
 * power. A UE also has its rivals'. None depends on the order or the number of nodes.
 */
template <typename T>
class UnrolledFeatures
{
  public:
    void Forward(const UnitProblem<T>& problem,
                 const UnrolledContext<T>& context,
                 const Trial<T>& trial);

    Strided<T> GetUeInput() const
    {
        return m_ue.input.Transposed();
    }

    Strided<T> GetStreamInput() const
    {
        return m_stream.input.Transposed();
    }

    /// Carries the gradients at the two inputs, a row for each node, back to the trial.
    void Backward(const UnitProblem<T>& problem,
                  const UnrolledContext<T>& context,
                  const Trial<T>& trial,
                  const Plane<T>& ueDelta,
                  const Plane<T>& streamDelta,
                  TrialGradient<T>& gradient);

  private:
    struct Side
    {
        Plane<T> raw;      ///< features by nodes, before the logarithm
        Plane<T> input;    ///< own features, peers', the other side's, rivals'
        Plane<T> pooling;  ///< the other side's nodes by this side's: beam powers
        Plane<T> perTotal; ///< one row: 1 over the column sums of pooling
        Plane<T> delta;    ///< the gradient of input; its first rows end as that of raw
        Plane<T> poolingDelta;
        Plane<T> product; ///< working memory
    };

    void Gather(const UnitProblem<T>& problem,
                const UnrolledContext<T>& context,
                const Trial<T>& trial);
    void GatherBackward(const UnitProblem<T>& problem,
                        const Trial<T>& trial,
                        TrialGradient<T>& gradient);
    static void Describe(Side& side);
    static void DescribeBackward(Side& side);
    void Pool(Side& side, const Side& other);
    void PoolBackward(Side& side, Side& other);

    Side m_ue;
    Side m_stream;
    Plane<T> m_work;
    Plane<T> m_product;
};

} // namespace ns3::cran

#endif // CRAN_UNROLLED_FEATURES_H

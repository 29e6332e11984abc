// SPDX-License-Identifier: MIT

#ifndef CRAN_UNROLLED_BATCH_H
#define CRAN_UNROLLED_BATCH_H

#include "cran-model.h"

#include "ns3/cran-column-mlp.h"

namespace ns3::cran
{

/**
 * UnrolledPass::Solve() with a problem in each vector lane, which a small problem alone leaves half
 * empty. Block k of row i of a plane is entry (i, k) of all the problems.
 */
class UnrolledBatch
{
  public:
    explicit UnrolledBatch(const Model<float>& model);

    /// @return whether it is the faster way for so many problems of a size
    static bool Suits(std::size_t problems, int streams, int ues);

    /// Appends the answers to some problems of one size, at most one for each lane.
    void Solve(const Problem* problems, int count, std::vector<Solution>& solutions);

  private:
    /// The UEs or the streams.
    struct Side
    {
        Plane<float> known;      ///< a row for each feature's quantity
        Plane<float> input;      ///< its own features, the other side's, and a UE's rivals'
        Plane<float> peers;      ///< the means of the features
        Plane<float> logarithms; ///< of the first features, which the networks move
        std::vector<Plane<float>> work;
    };

    void Load(const Problem* problems, int count);
    void MeasureContext();
    /// Solves for the directions of equation (10), in the smaller of its two forms.
    void FindDirections();
    void Recover();
    void Assess();
    /// Makes the networks' inputs; after the first time, only those that change.
    template <bool FIRST>
    void Describe();

    ModelShape m_shape;
    std::vector<ColumnMlp> m_networks;
    int m_streams{0};
    int m_ues{0};
    Sample<float> m_sample;
    ComplexPlane<float> m_one; ///< one problem's beams
    ComplexPlane<float> m_h;
    Plane<float> m_gain;
    Plane<float> m_rivals;
    Plane<float> m_ranks;
    Plane<float> m_diagonal;
    ComplexPlane<float> m_narrow; ///< H or its adjoint, whichever has fewer rows
    ComplexPlane<float> m_system; ///< a matrix, followed by its right-hand sides
    ComplexPlane<float> m_beams;
    Plane<float> m_share; ///< the beam powers before scaling
    Plane<float> m_heard;
    Side m_ue;
    Side m_stream;
};

} // namespace ns3::cran

#endif // CRAN_UNROLLED_BATCH_H

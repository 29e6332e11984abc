// SPDX-License-Identifier: MIT

#include "cran-unrolled-batch.h"

#include "cran-unrolled-inputs.h"

#include "ns3/cran-recovery.h"

#include <algorithm>
#include <numeric>

namespace ns3::cran
{

namespace
{

using Batch = Lanes<float>;
constexpr int WIDTH = LANES<float>;

/// A plane's place, held apart from it: any vector store makes the compiler read a plane's own
/// again.
struct Rows
{
    Rows(Plane<float>& plane)
        : data(plane[0]),
          blocks(plane.Blocks())
    {
    }

    Batch* operator[](int row) const
    {
        return data + row * blocks;
    }

    Batch* data;
    std::ptrdiff_t blocks;
};

struct ComplexRows
{
    ComplexRows(ComplexPlane<float>& plane)
        : re(plane.re),
          im(plane.im)
    {
    }

    Batch Power(int row, int block) const
    {
        return re[row][block].square() + im[row][block].square();
    }

    void Scale(int row, int block, const Batch& factor) const
    {
        re[row][block] *= factor;
        im[row][block] *= factor;
    }

    Rows re;
    Rows im;
};

/// @return |a^H b|^2 for a column of each of two matrices
Batch
Overlap(int rows, ComplexRows a, int columnA, ComplexRows b, int columnB)
{
    Batch re = Batch::Zero();
    Batch im = Batch::Zero();
    for (int i = 0; i < rows; ++i)
    {
        re = re + a.re[i][columnA] * b.re[i][columnB] + a.im[i][columnA] * b.im[i][columnB];
        im = im + a.re[i][columnA] * b.im[i][columnB] - a.im[i][columnA] * b.re[i][columnB];
    }
    return re.square() + im.square();
}

/// Gauss-Jordan elimination on a Hermitian positive definite matrix and the columns after it.
void
Eliminate(ComplexRows system, int rows)
{
    const auto columns = int(system.re.blocks);
    for (int p = 0; p < rows; ++p)
    {
        Batch* pivotRe = system.re[p];
        Batch* pivotIm = system.im[p];
        const Batch inverse = pivotRe[p].inverse();
        for (int c = p + 1; c < columns; ++c)
        {
            pivotRe[c] *= inverse;
            pivotIm[c] *= inverse;
        }
        for (int r = 0; r < rows; ++r)
        {
            Batch* re = system.re[r];
            Batch* im = system.im[r];
            const Batch factorRe = re[p];
            const Batch factorIm = im[p];
            for (int c = r == p ? columns : p + 1; c < columns; ++c)
            {
                const Batch byRe = pivotRe[c];
                const Batch byIm = pivotIm[c];
                re[c] = re[c] - factorRe * byRe + factorIm * byIm;
                im[c] = im[c] - factorRe * byIm - factorIm * byRe;
            }
        }
    }
}

/// Sets each node's first COUNT features, of which MOVED are logarithms already, and their means.
template <int FEATURES, int MOVED, int COUNT, typename Condition>
void
DescribeLanes(Rows known, Rows logarithms, Condition condition, Rows input, Plane<float>& peers)
{
    Batch sums[COUNT];
#pragma GCC unroll 16
    for (Batch& sum : sums)
    {
        sum.setZero();
    }
    for (int node = 0; node < known.blocks; ++node)
    {
        std::array<Batch, FEATURES> raw;
#pragma GCC unroll 16
        for (int f = 0; f < FEATURES; ++f)
        {
            raw[f] = known[f][node];
        }
        condition(raw);
#pragma GCC unroll 16
        for (int f = 0; f < COUNT; ++f)
        {
            sums[f] += input[f][node] =
                float(FEATURE_SCALE) * (f < MOVED ? logarithms[f][node] : Batch(raw[f].log()));
        }
    }
    peers.Resize(FEATURES, WIDTH);
    for (int f = 0; f < COUNT; ++f)
    {
        peers[f][0] = sums[f] * (1 / float(known.blocks));
    }
}

/**
 * Sets some rows of each node's input to the weighted sum of the first rows of other nodes'.
 * @param weights by other node, then node; or if BY_NODE the reverse
 * @param floor added to the sum of a node's weights, by which they are divided
 */
template <int FEATURES, bool BY_NODE>
void
PoolLanes(Rows to, int first, Rows from, Rows weights, float floor)
{
    for (int node = 0; node < to.blocks; ++node)
    {
        Batch total = Batch::Constant(floor);
        Batch sums[FEATURES];

#pragma GCC unroll 16
        for (Batch& sum : sums)
        {
            sum.setZero();
        }
        for (int other = 0; other < from.blocks; ++other)
        {
            const Batch share = BY_NODE ? weights[node][other] : weights[other][node];
            total += share;
#pragma GCC unroll 16
            for (int f = 0; f < FEATURES; ++f)
            {
                sums[f] += share * from[f][other];
            }
        }
        total = total.inverse();
#pragma GCC unroll 16
        for (int f = 0; f < FEATURES; ++f)
        {
            to[first + f][node] = sums[f] * total;
        }
    }
}

} // namespace

UnrolledBatch::UnrolledBatch(const Model<float>& model)
    : m_shape(model.shape)
{
    for (const Mlp<float>& network : model.networks)
    {
        const int features = m_networks.size() % 2 == 0 ? UE_FEATURES : STREAM_FEATURES;
        m_networks.emplace_back(network, features, features);
    }
}

bool
UnrolledBatch::Suits(std::size_t problems, int streams, int ues)
{
    return 3 * problems >= std::size_t(WIDTH) && streams * ues <= 512;
}

void
UnrolledBatch::Load(const Problem* problems, int count)
{
    m_streams = problems->Streams();
    m_ues = problems->Ues();
    m_h.re.Reset(m_streams, m_ues * WIDTH);
    m_h.im.Reset(m_streams, m_ues * WIDTH);
    m_ue.known.Reset(UE_FEATURES, m_ues * WIDTH);
    m_stream.known.Reset(STREAM_FEATURES, m_streams * WIDTH);
    for (int lane = 0; lane < count; ++lane)
    {
        m_sample.Load(problems[lane], m_shape);
        const UnitProblem<float>& unit = m_sample.unit;
        for (int i = 0; i < m_streams; ++i)
        {
            m_stream.known[STREAM_DISTORTION][i][lane] = unit.distortion(0, i);
            for (int k = 0; k < m_ues; ++k)
            {
                m_h.re[i][k][lane] = unit.h.re(i, k);
                m_h.im[i][k][lane] = unit.h.im(i, k);
            }
        }
        for (int k = 0; k < m_ues; ++k)
        {
            m_ue.known[UE_WEIGHT][k][lane] = unit.weight(0, k);
        }
    }
}

[[gnu::flatten]] void
UnrolledBatch::MeasureContext()
{
    Plane<float>& ue = m_ue.known;
    Plane<float>& stream = m_stream.known;
    const bool byUes = m_streams >= m_ues;
    m_narrow.Resize(std::min(m_streams, m_ues), std::max(m_streams, m_ues) * WIDTH);
    m_gain.Resize(m_streams, m_ues * WIDTH);
    Batch served = Batch::Zero();
    for (int k = 0; k < m_ues; ++k)
    {
        for (int i = 0; i < m_streams; ++i)
        {
            const Batch gain = m_gain[i][k] = m_h.Power(i, k);
            ue[UE_GAIN][k] += gain;
            ue[UE_DISTORTION][k] += stream[STREAM_DISTORTION][i] * gain;
            stream[STREAM_GAIN][i] += gain;
            stream[STREAM_RATIO][i].setConstant(float(m_streams) / float(m_ues));
            (byUes ? m_narrow.re[k][i] : m_narrow.re[i][k]) = m_h.re[i][k];
            (byUes ? m_narrow.im[k][i] : m_narrow.im[i][k]) = (byUes ? -1.0F : 1.0F) * m_h.im[i][k];
        }
        ue[UE_DISTORTION][k] /= ue[UE_GAIN][k] + 1e-20F;
        served += (ue[UE_WEIGHT][k] > 0).cast<float>();
    }
    m_rivals.Resize(m_ues, m_ues * WIDTH);
    m_ranks.Resize(1, m_ues * WIDTH);
    Batch* ranks = m_ranks[0];
    Batch* freedom = ue[UE_FREEDOM];
    for (int k = 0; k < m_ues; ++k)
    {
        ranks[k] = RankUes<float>(ue[UE_WEIGHT][k], ue[UE_GAIN][k], Batch::Constant(float(k)));
        freedom[k].setOnes();
        for (int l = 0; l < k; ++l)
        {
            const Batch coupling =
                Overlap(m_streams, m_h, k, m_h, l) / (ue[UE_GAIN][k] * ue[UE_GAIN][l] + 1e-20F);
            m_rivals[k][l] = m_rivals[l][k] = coupling.square();
            freedom[k] = freedom[k].min(1 - coupling * Outranks<float>(ranks[l], ranks[k]));
            freedom[l] = freedom[l].min(1 - coupling * Outranks<float>(ranks[k], ranks[l]));
        }
    }
    // It starts from regularised zero forcing.
    m_ue.logarithms.Resize(2, m_ues * WIDTH);
    std::fill_n(m_ue.logarithms[0], 2 * m_ues, Batch((float(m_streams) / served.max(1.0F)).log()));
    m_stream.logarithms.Reset(1, m_streams * WIDTH);
}

[[gnu::flatten]] void
UnrolledBatch::FindDirections()
{
    m_diagonal.Resize(1, m_streams * WIDTH);
    m_system.Resize(std::min(m_streams, m_ues), (m_streams + m_ues) * WIDTH);
    m_beams.Resize(m_streams, m_ues * WIDTH);
    const int streams = m_streams;
    const int ues = m_ues;
    const Rows gain(m_gain);
    const Rows stream(m_stream.known);
    const ComplexRows narrow(m_narrow);
    const ComplexRows system(m_system);
    const ComplexRows beams(m_beams);
    Batch* diagonal = m_diagonal[0];
    const Batch* lambda = m_ue.known[UE_LAMBDA];
    const bool byUes = streams >= ues;
    const int rows = m_narrow.re.Rows();
    const int columns = m_narrow.re.Blocks();
    for (int i = 0; i < streams; ++i)
    {
        Batch sum = Batch::Zero();
        for (int k = 0; k < ues; ++k)
        {
            sum += gain[i][k] * lambda[k];
        }
        sum = stream[STREAM_MU][i] +
              (Recovery<float>::LEAST_PRICE + stream[STREAM_DISTORTION][i]) * sum;
        diagonal[i] = byUes ? Batch(sum.inverse()) : sum;
    }
    // With G narrow, either form is (G c G^H + d)^-1 G c, up to the length of each direction.
    const Batch* scale = byUes ? diagonal : lambda;
    for (int r = 0; r < rows; ++r)
    {
        Batch* re = system.re[r] + rows;
        Batch* im = system.im[r] + rows;
        for (int c = 0; c < columns; ++c)
        {
            re[c] = narrow.re[r][c] * scale[c];
            im[c] = narrow.im[r][c] * scale[c];
        }
        for (int q = 0; q <= r; ++q)
        {
            Batch sumRe = Batch::Zero();
            Batch sumIm = Batch::Zero();
            for (int c = 0; c < columns; ++c)
            {
                sumRe += re[c] * narrow.re[q][c] + im[c] * narrow.im[q][c];
                sumIm += im[c] * narrow.re[q][c] - re[c] * narrow.im[q][c];
            }
            system.re[r][q] = system.re[q][r] = sumRe;
            system.im[r][q] = sumIm;
            system.im[q][r] = -sumIm;
        }
        system.re[r][r] += byUes ? Batch(lambda[r].inverse()) : diagonal[r];
    }
    Eliminate(system, rows);
    for (int i = 0; i < streams; ++i)
    {
        for (int k = 0; k < ues; ++k)
        {
            beams.re[i][k] = byUes ? system.re[k][rows + i] : system.re[i][rows + k];
            beams.im[i][k] = byUes ? Batch(-system.im[k][rows + i]) : system.im[i][rows + k];
        }
    }
}

[[gnu::flatten]] void
UnrolledBatch::Recover()
{
    m_share.Resize(m_streams, m_ues * WIDTH);
    const int streams = m_streams;
    const int ues = m_ues;
    const Rows share(m_share);
    for (Side* side : {&m_ue, &m_stream})
    {
        for (int n = 0; n < side->logarithms.Rows() * side->logarithms.Blocks(); ++n)
        {
            side->known[0][n] = side->logarithms[0][n].exp();
        }
    }
    FindDirections();
    const ComplexRows beams(m_beams);
    for (int k = 0; k < ues; ++k)
    {
        Batch length = Batch::Constant(1e-30F);
        for (int i = 0; i < streams; ++i)
        {
            length += beams.Power(i, k);
        }
        const Batch scale = (m_ue.known[UE_POWER][k] / length).sqrt();
        for (int i = 0; i < streams; ++i)
        {
            beams.Scale(i, k, scale);
        }
    }
    for (int i = 0; i < streams; ++i)
    {
        Batch asked = Batch::Zero();
        for (int k = 0; k < ues; ++k)
        {
            asked += share[i][k] = beams.Power(i, k);
        }
        m_stream.known[STREAM_ASKED][i] = asked;
        m_stream.known[STREAM_LOAD][i] = asked.min(1.0F);
        const Batch scale = asked.max(1.0F).rsqrt();
        for (int k = 0; k < ues; ++k)
        {
            beams.Scale(i, k, scale);
        }
    }
}

[[gnu::flatten]] void
UnrolledBatch::Assess()
{
    m_heard.Resize(1, m_ues * WIDTH);
    const int streams = m_streams;
    const int ues = m_ues;
    const Rows gain(m_gain);
    const Rows share(m_share);
    const ComplexRows h(m_h);
    const ComplexRows beams(m_beams);
    const Rows ue(m_ue.known);
    const Rows stream(m_stream.known);
    std::fill_n(ue[UE_LEAKAGE], ues, Batch::Zero());
    std::fill_n(stream[STREAM_PULL], streams, Batch::Zero());
    Batch* heard = m_heard[0];
    for (int k = 0; k < ues; ++k)
    {
        Batch distorted = Batch::Zero();
        for (int i = 0; i < streams; ++i)
        {
            distorted += stream[STREAM_LOAD][i] * stream[STREAM_DISTORTION][i] * gain[i][k];
        }
        for (int l = 0; l < ues; ++l)
        {
            heard[l] = Overlap(streams, h, k, beams, l);
        }
        const Batch signal = ue[UE_SIGNAL][k] = heard[k];
        heard[k].setZero();
        const Batch noise = ue[UE_NOISE][k] =
            std::accumulate(heard, heard + ues, Batch(1 + distorted));
        const Batch price = ue[UE_PRICE][k] =
            ue[UE_WEIGHT][k] * signal / (noise * (signal + noise));
        ue[UE_QUANTISATION][k] = distorted;
        for (int l = 0; l < ues; ++l)
        {
            ue[UE_LEAKAGE][l] += price * heard[l];
        }
        for (int i = 0; i < streams; ++i)
        {
            stream[STREAM_PULL][i] += price * gain[i][k];
        }
    }
    for (int k = 0; k < ues; ++k)
    {
        Batch cost = ue[UE_LEAKAGE][k];
        for (int i = 0; i < streams; ++i)
        {
            cost += stream[STREAM_MU][i] * share[i][k];
        }
        ue[UE_COST][k] = cost;
    }
}

template <bool FIRST>
[[gnu::flatten]] void
UnrolledBatch::Describe()
{
    m_ue.input.Resize(UE_INPUTS - UE_FEATURES, m_ues * WIDTH);
    m_stream.input.Resize(STREAM_INPUTS - STREAM_FEATURES, m_streams * WIDTH);
    DescribeLanes<UE_FEATURES, 2, FIRST ? UE_FEATURES : UE_GAIN>(m_ue.known,
                                                                 m_ue.logarithms,
                                                                 ConditionUes<float>,
                                                                 m_ue.input,
                                                                 m_ue.peers);
    DescribeLanes<STREAM_FEATURES, 1, FIRST ? STREAM_FEATURES : STREAM_GAIN>(
        m_stream.known,
        m_stream.logarithms,
        ConditionStreams<float>,
        m_stream.input,
        m_stream.peers);
    PoolLanes<STREAM_FEATURES, false>(m_ue.input,
                                      UE_FEATURES,
                                      m_stream.input,
                                      m_share,
                                      POOLING_FLOOR);
    PoolLanes<UE_FEATURES, true>(m_stream.input,
                                 STREAM_FEATURES,
                                 m_ue.input,
                                 m_share,
                                 POOLING_FLOOR);
    PoolLanes<UE_FEATURES, true>(m_ue.input,
                                 UE_FEATURES + STREAM_FEATURES,
                                 m_ue.input,
                                 m_rivals,
                                 RIVAL_FLOOR);
}

void
UnrolledBatch::Solve(const Problem* problems, int count, std::vector<Solution>& solutions)
{
    Load(problems, count);
    MeasureContext();
    Recover();
    for (auto network = m_networks.begin(); network != m_networks.end();)
    {
        Assess();
        network == m_networks.begin() ? Describe<true>() : Describe<false>();
        for (Side* side : {&m_ue, &m_stream})
        {
            const Plane<float>& steps = network++->Forward(side->input, side->peers, side->work);
            side->logarithms.All() = (side->logarithms.All() + steps.All())
                                         .max(float(LOWEST_LOGARITHM))
                                         .min(float(HIGHEST_LOGARITHM));
        }
        Recover();
    }
    m_one.Resize(m_streams, m_ues);
    for (int lane = 0; lane < count; ++lane)
    {
        for (int i = 0; i < m_streams; ++i)
        {
            for (int k = 0; k < m_ues; ++k)
            {
                m_one.re(i, k) = m_beams.re[i][k][lane];
                m_one.im(i, k) = m_beams.im[i][k][lane];
            }
        }
        ScaleUnitBeams(m_one);
        solutions.push_back(FromUnitBeams(problems[lane], m_one));
    }
}

} // namespace ns3::cran

// SPDX-License-Identifier: MIT

#include "cran-training-set.h"

#include "ns3/cran-error.h"
#include "ns3/cran-file.h"
#include "ns3/cran-input-files.h"
#include "ns3/cran-one-ring.h"
#include "ns3/cran-text.h"
#include "ns3/cran-units.h"

#include <algorithm>
#include <filesystem>

namespace ns3::cran
{

namespace
{

/// @return Rayleigh fading, under gains that differ by link and by UE as much as in a street, or
/// less
ComplexMatrix
DrawRayleigh(int streams, int ues, KeyedRandom& random)
{
    const double linkDb = random.Chance(0.4) ? 0 : random.Uniform(0, 20);
    const double ueDb = random.Chance(0.4) ? 0 : random.Uniform(0, 50);
    const double level = FromDb(random.Uniform(-12, 2));
    ComplexMatrix channel(streams, ues);
    for (int k = 0; k < ues; ++k)
    {
        const double own = level * FromDb(random.Uniform(-0.7, 0.3) * ueDb);
        for (int i = 0; i < streams; ++i)
        {
            channel(i, k) =
                std::sqrt(own * FromDb(random.Uniform(-1.5, 0.5) * linkDb)) * random.Gaussian();
        }
    }
    return channel;
}

/// Moves some UEs next to others, or into their very places.
void
Crowd(ComplexMatrix& channel, KeyedRandom& random)
{
    const double share = random.Uniform(0.1, 1.5);
    const double apartDb =
        random.Chance(0.15) ? -INF : random.Uniform(random.Chance(0.3) ? -45 : -25, -5);
    const bool oneSpot = random.Chance(0.5);
    const ComplexMatrix before = channel;
    for (int k = 0; k < channel.cols(); ++k)
    {
        if (random.Chance(oneSpot ? 2 * share : share))
        {
            const int other = oneSpot ? 0 : random.Integer(0, k);
            const double apart = std::sqrt(FromDb(apartDb + random.Uniform(-3, 3)));
            channel.col(k) = random.Phase() * before.col(other).unaryExpr([&](Complex entry) {
                return entry * (1.0 + apart * random.Gaussian());
            });
        }
    }
}

} // namespace

TrainingSet::TrainingSet(TrainingOptions& options)
{
    if (!options.channels.empty())
    {
        // A pipe can be read only once.
        const bool regular = std::filesystem::is_regular_file(options.channels);
        const std::string piped = regular ? "" : ReadFile(options.channels);
        m_fingerprint = regular ? FingerprintInputFile(options.channels) : Fingerprint(piped);
        m_file = regular ? ReadChannels(options.channels, options.array)
                         : ParseChannels(options.channels, piped, options.array);
        m_fingerprint += Concat(options.array.variable.empty() ? "" : " ",
                                options.array.variable,
                                options.array.axes.empty() ? "" : " ",
                                options.array.axes);
        if (m_file.numbers.size() < 2)
        {
            throw Error(options.channels,
                        " has one problem; training needs at least two, to hold one out");
        }
        options.shape.aps = m_file.aps;
        options.shape.ues = m_file.ues;
        double gain = 0;
        for (const Complex value : m_file.values)
        {
            gain += std::norm(value) / double(m_file.numbers.size() * m_file.subbands * m_file.ues);
        }
        const double strongestDb = ToDb(gain) + options.snrDb[1];
        if (!(strongestDb > -20 && strongestDb < 200))
        {
            throw Error("the channels in ",
                        options.channels,
                        " give a mean SNR of ",
                        FormatFixed(strongestDb, 0),
                        " dB at the top of the range of P; divide them by the noise, or set "
                        "--snrDb=LOW,HIGH to suit their units");
        }
    }
    m_options = options;
}

std::string
TrainingSet::Describe() const
{
    return m_file.numbers.empty()
               ? "one-ring"
               : Concat(m_file.numbers.size(), " problems, fingerprint ", m_fingerprint);
}

void
TrainingSet::RecordSeen(TensorFile& weights) const
{
    if (!m_file.numbers.empty())
    {
        RecordSeenProblems(m_file, weights);
    }
}

ComplexMatrix
TrainingSet::DrawFromFile(KeyedRandom& random, bool mixed, bool heldOut) const
{
    const int count = int(m_file.numbers.size());
    const int kept = int(CountTrainedOn(count));
    const int problem = heldOut ? random.Integer(kept, count - 1) : random.Integer(0, kept - 1);
    const int subband = m_file.subbands > 1 ? random.Integer(0, m_file.subbands - 1) : 0;
    // Reordering and turning the rows makes many samples of one problem.
    const std::vector<int> aps = random.Shuffled(m_file.aps);
    const std::vector<int> ues = random.Shuffled(m_file.ues);
    const bool fewer = mixed && IsUnrolled(m_options.shape.kind) && random.Chance(0.5);
    ComplexMatrix channel(fewer ? random.Integer(1, m_file.aps) : m_file.aps, m_file.ues);
    for (int i = 0; i < channel.rows(); ++i)
    {
        const Complex turn = random.Phase();
        for (int k = 0; k < m_file.ues; ++k)
        {
            channel(i, k) = turn * m_file.At(problem, aps[i], ues[k], subband);
        }
    }
    return channel;
}

ComplexMatrix
TrainingSet::DrawFromModel(KeyedRandom& random, bool mixed) const
{
    const ModelShape& shape = m_options.shape;
    if (!mixed || !IsUnrolled(shape.kind) || random.Chance(0.3))
    {
        return OneRing().Drop(shape.aps, shape.ues, random);
    }
    // Large problems are slow, so they are rare.
    const auto size = [&random] {
        return random.Chance(0.06) ? random.Integer(17, 64)
                                   : random.Integer(1, random.Chance(0.5) ? 8 : 16);
    };
    const int ues = size();
    // Choosing a few of many UEs takes most learning.
    if (shape.kind == LearnedKind::UNROLLED && random.Chance(0.25))
    {
        const int few = random.Integer(2, 8);
        const int many = random.Integer(few + 1, 4 * few);
        return random.Chance(0.5) ? DrawRayleigh(few, many, random)
                                  : OneRing().Drop(few, many, random);
    }
    const int streams = random.Chance(0.12) ? std::min(ues * random.Integer(2, 4), 128) : size();
    if (random.Chance(0.3))
    {
        return DrawRayleigh(streams, ues, random);
    }
    if (random.Chance(0.6))
    {
        return OneRing().Drop(streams, ues, random);
    }
    OneRing model;
    model.exponent = random.Uniform(2, 4);
    model.scatterers = random.Integer(1, 3);
    const int antennas = random.Chance(0.3) ? random.Integer(2, 8) : 1;
    ComplexMatrix channel = model.Drop(streams, ues, random, random.Uniform(20, 160), antennas);
    const double blocked = random.Chance(0.3) ? random.Uniform(0, 0.5) : 0;
    for (Eigen::Index n = 0; n < channel.size(); ++n)
    {
        channel(n) *= random.Chance(blocked) ? 0 : 1;
    }
    return channel;
}

void
TrainingSet::Vary(Problem& problem, double capacity, KeyedRandom& random) const
{
    const bool unrolled = IsUnrolled(m_options.shape.kind);
    if (random.Chance(unrolled ? 0.03 : 0.3))
    {
        const int busy = random.Integer(1, problem.Ues());
        problem.channel.rightCols(problem.Ues() - busy).setZero();
    }
    if (m_options.shape.paper)
    {
        return;
    }
    const double often = unrolled ? 0.3 : 0.15;
    if (random.Chance(often))
    {
        const double spreadDb = random.Uniform(0, 12);
        const bool logarithmic = random.Chance(0.7);
        for (int k = 0; k < problem.Ues(); ++k)
        {
            problem.weight[k] =
                logarithmic ? FromDb(random.Uniform(-spreadDb, spreadDb)) : random.Uniform();
        }
    }
    const bool unequalCapacity = random.Chance(often);
    const bool unequalPower = random.Chance(often / 2);
    double boost = random.Chance(often / 3) ? FromDb(random.Uniform(-8, 15)) : 1;
    if (random.Chance(often / 3))
    {
        capacity = random.Chance(0.3) ? INF : random.Uniform(0.3, 16);
    }
    if (unrolled && random.Chance(0.2))
    {
        Crowd(problem.channel, random);
        boost *= FromDb(random.Uniform(0, 20));
    }
    if (unrolled && random.Chance(0.15))
    {
        boost = FromDb(random.Uniform(10, random.Chance(0.3) ? 100 : 45));
        capacity = random.Chance(0.5) ? INF : random.Uniform(6, 24);
    }
    for (int i = 0; i < problem.Streams(); ++i)
    {
        double own = capacity;
        if (unequalCapacity)
        {
            const std::array<double, 3> rare{0, INF, random.Uniform(0.3, 14)};
            own = random.Chance(0.15)
                      ? rare[random.Integer(0, 2)]
                      : random.Uniform(m_options.capacity[0], m_options.capacity[1]);
        }
        problem.sqnr[i] = GaussianSqnr(own);
        problem.power[i] *= boost * (unequalPower ? FromDb(random.Uniform(-10, 5)) : 1);
    }
}

Problem
TrainingSet::Draw(KeyedRandom& random, bool mixed, bool heldOut) const
{
    // A tenth of the draws fall on each end of a range, where users test and errors are largest.
    const auto within = [&](const std::array<double, 2>& range) {
        const double margin = m_options.shape.paper ? 0 : (range[1] - range[0]) / 8;
        return std::clamp(random.Uniform(range[0] - margin, range[1] + margin), range[0], range[1]);
    };
    const double power = FromDb(within(m_options.snrDb));
    const double capacity = within(m_options.capacity);
    Problem problem = MakeProblem(m_file.numbers.empty() ? DrawFromModel(random, mixed)
                                                         : DrawFromFile(random, mixed, heldOut),
                                  power,
                                  capacity);
    if (mixed)
    {
        Vary(problem, capacity, random);
    }
    return problem;
}

} // namespace ns3::cran

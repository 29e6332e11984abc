// SPDX-License-Identifier: MIT

#include "cran-learned-beamformer.h"

#include "cran-model.h"
#include "cran-unrolled-batch.h"

#include "ns3/cran-error.h"
#include "ns3/cran-input-files.h"

#include <algorithm>
#include <optional>

namespace ns3::cran
{

struct LearnedBeamformer::State
{
    std::string source;
    Model<float> model;
    std::unique_ptr<Pass<float>> pass;
    Sample<float> sample;
    std::optional<UnrolledBatch> batch{};
};

namespace
{

std::string
TrainingCommand(LearnedKind kind, int streams, int ues)
{
    const std::string name = ToString(kind);
    if (!IsUnrolled(kind) && std::max(streams, ues) > ModelShape::MOST_DENSE)
    {
        return Concat(name,
                      " is limited to ",
                      ModelShape::MOST_DENSE,
                      " streams and UEs; unrolled serves any size.");
    }
    const std::string size = IsUnrolled(kind) ? "" : Concat(" --aps=", streams, " --ues=", ues);
    return Concat("Make the right weights with\n  cran-train --controller=",
                  name,
                  size,
                  " --minutes=10 --output=",
                  name,
                  ".safetensors\nand load them with --weights or the Weights attribute.");
}

} // namespace

LearnedBeamformer::LearnedBeamformer(LearnedKind kind,
                                     const std::string& weightsPath,
                                     int streams,
                                     int ues)
{
    const std::string source =
        weightsPath.empty() ? "the shipped weights" : "the weights in " + weightsPath;
    try
    {
        TensorFile file = weightsPath.empty() ? TensorFile::Parse(GetShippedWeights(kind))
                                              : TensorFile::Parse(ReadInputFile(weightsPath));
        const ModelShape shape = ModelShape::Load(file);
        if (shape.kind != kind)
        {
            throw Error("they are for ", ToString(shape.kind), ", not ", ToString(kind));
        }
        m_state = std::make_unique<State>(
            State{source, Model<float>(shape), Pass<float>::Create(shape), {}});
        LoadParameters(m_state->model.ListParameters(), file);
        m_state->model.Prepare(false);
    }
    catch (const Error& error)
    {
        throw Error("cannot use ",
                    source,
                    ": ",
                    error.what(),
                    ". ",
                    TrainingCommand(kind, streams, ues));
    }
}

LearnedBeamformer::~LearnedBeamformer() = default;

LearnedKind
ReadLearnedKind(const std::string& weightsPath)
{
    try
    {
        TensorFile file = TensorFile::Parse(ReadInputFile(weightsPath));
        return ModelShape::Load(file).kind;
    }
    catch (const Error& error)
    {
        throw Error("cannot use the weights in ",
                    weightsPath,
                    ": ",
                    error.what(),
                    ". Make them with cran-train --controller=NAME --output=FILE.safetensors.");
    }
}

const ModelShape&
LearnedBeamformer::GetShape() const
{
    return m_state->model.shape;
}

void
LearnedBeamformer::RequireSize(int streams, int ues) const
{
    const ModelShape& shape = GetShape();
    if (!IsUnrolled(shape.kind) && (streams != shape.aps || ues > shape.ues))
    {
        throw Error(m_state->source,
                    " of ",
                    ToString(shape.kind),
                    " are for ",
                    shape.aps,
                    " streams and up to ",
                    shape.ues,
                    " UEs, not ",
                    streams,
                    " and ",
                    ues,
                    ". ",
                    TrainingCommand(shape.kind, streams, ues));
    }
}

Solution
LearnedBeamformer::Solve(const Problem& problem)
{
    RequireSize(problem.Streams(), problem.Ues());
    const FlushDenormals flush;
    m_state->sample.Load(problem, GetShape());
    return m_state->pass->Solve(m_state->model, m_state->sample, problem);
}

std::vector<Solution>
LearnedBeamformer::Solve(const std::vector<Problem>& problems)
{
    const FlushDenormals flush;
    std::vector<Solution> solutions;
    solutions.reserve(problems.size());
    while (solutions.size() < problems.size())
    {
        const Problem* first = &problems[solutions.size()];
        const Problem* end = std::find_if(
            first,
            first + std::min<std::size_t>(LANES<float>, problems.size() - solutions.size()),
            [&](const Problem& other) {
                return other.Streams() != first->Streams() || other.Ues() != first->Ues() ||
                       IsFine(other, GetShape());
            });
        if (GetShape().kind == LearnedKind::UNROLLED &&
            UnrolledBatch::Suits(end - first, first->Streams(), first->Ues()))
        {
            (m_state->batch ? *m_state->batch : m_state->batch.emplace(m_state->model))
                .Solve(first, int(end - first), solutions);
        }
        else
        {
            solutions.push_back(Solve(*first));
        }
    }
    return solutions;
}

} // namespace ns3::cran

// SPDX-License-Identifier: MIT

#include "cran-model.h"

#include "cran-dense-pass.h"
#include "cran-unrolled-pass.h"

#include <algorithm>
#include <utility>

namespace ns3::cran
{

namespace
{

/// Calls a function with each weight of a model, and the same of its twin.
template <typename T, typename Function>
void
ForEachWeight(Model<T>& model, Function function)
{
    const Parameters<T> own = model.ListParameters();
    const Parameters<double> twins = model.twin->ListParameters();
    for (std::size_t n = 0; n < own.size(); ++n)
    {
        for (int row = 0; row < own[n].values->Rows(); ++row)
        {
            T* first = own[n].values->Row(row);
            double* second = twins[n].values->Row(row);
            for (int column = 0, end = own[n].values->Columns(); column < end; ++column)
            {
                function(first[column], second[column]);
            }
        }
    }
}

} // namespace

template <typename T>
Model<T>::Model(const ModelShape& modelShape)
    : shape(modelShape)
{
    const auto add = [this](int inputs, int outputs) {
        MlpShape layout{std::vector<int>(shape.layers + 1, shape.width),
                        shape.paper ? 0.3 : 0.1,
                        shape.paper};
        layout.widths.front() = inputs;
        layout.widths.back() = outputs;
        networks.emplace_back(layout);
    };
    if (!IsUnrolled(shape.kind))
    {
        add(DenseInputs<T>::Count(shape), DensePass<T>::CountOutputs(shape));
        return;
    }
    for (int stage = 0; stage < shape.stages; ++stage)
    {
        add(UE_INPUTS, 2);
        add(STREAM_INPUTS, 1);
    }
    if (std::is_same_v<T, float> && !shape.capped)
    {
        twin = std::make_unique<Model<double>>(shape);
    }
}

template <typename T>
void
Model<T>::Randomise(uint64_t seed)
{
    KeyedRandom random{seed};
    for (Mlp<T>& network : networks)
    {
        network.Randomise(random, shape.kind == LearnedKind::DILEARN ? 1 : 0.03);
    }
}

template <typename T>
Parameters<T>
Model<T>::ListParameters()
{
    Parameters<T> list;
    for (std::size_t n = 0; n < networks.size(); ++n)
    {
        const std::string stage =
            "stage" + std::to_string(n / 2) + (n % 2 == 0 ? ".ue." : ".stream.");
        networks[n].ListParameters(IsUnrolled(shape.kind) ? stage : "dense.", list);
    }
    return list;
}

template <typename T>
void
Model<T>::Prepare(bool forTraining)
{
    for (std::size_t n = 0; forTraining && n < networks.size(); ++n)
    {
        networks[n].PrepareBackward();
    }
    if (twin)
    {
        ForEachWeight(*this, [](T own, double& twins) { twins = own; });
        twin->Prepare(forTraining);
    }
}

template <typename T>
void
Model<T>::AbsorbTwin()
{
    ForEachWeight(*this, [](T& own, double& twins) { own += T(std::exchange(twins, 0)); });
}

bool
IsFine(const Problem& problem, const ModelShape& shape)
{
    constexpr double FINE_SINR = 1e4;
    if (!IsUnrolled(shape.kind) || shape.capped || problem.sqnr.maxCoeff() <= FINE_SINR)
    {
        return false;
    }
    for (int k = 0; k < problem.Ues(); ++k)
    {
        double gain = 0;
        double noise = 1;
        for (int i = 0; i < problem.Streams() && problem.weight[k] > 0; ++i)
        {
            const double heard = problem.BeamPower(i) * std::norm(problem.channel(i, k));
            gain += heard;
            noise += heard > 0 ? heard / problem.sqnr[i] : 0;
        }
        if (gain > FINE_SINR * noise)
        {
            return true;
        }
    }
    return false;
}

template <typename T>
void
Sample<T>::Load(const Problem& problem, const ModelShape& shape)
{
    if (!IsUnrolled(shape.kind) && problem.Ues() < shape.ues)
    {
        Problem padded{ComplexMatrix::Zero(shape.aps, shape.ues),
                       problem.power,
                       problem.sqnr,
                       RealVector::Zero(shape.ues),
                       {}};
        padded.channel.leftCols(problem.Ues()) = problem.channel;
        padded.weight.head(problem.Ues()) = problem.weight;
        Load(padded, shape);
        return;
    }
    fine = IsFine(problem, shape);
    if (fine && std::is_same_v<T, float>)
    {
        twin = twin ? twin : std::make_shared<Sample<double>>();
        twin->Load(problem, shape);
        return;
    }
    // Between these gains the networks are trained and their numbers are precise enough. Beyond 50
    // dB a UE whose SINR is held down by quantisation changes nothing.
    unit.Load(problem, 0.03, fine ? 1e12 : 1e5);
    if (shape.kind == LearnedKind::UNROLLED_MULTIVARIATE)
    {
        unit.SortRows();
    }
    if (shape.paper)
    {
        raw.clear();
        for (Eigen::Index n = 0; n < problem.channel.size(); ++n)
        {
            raw.push_back(T(std::clamp(problem.channel(n).real(), -1e3, 1e3)));
            raw.push_back(T(std::clamp(problem.channel(n).imag(), -1e3, 1e3)));
        }
        raw.push_back(T(std::log10(std::clamp(problem.power.mean(), 1e-3, 1e6)) / 3));
        raw.push_back(T(std::log2(1 + std::min(problem.sqnr.mean(), 1e6)) / 10));
    }
}

template <typename T>
std::unique_ptr<Pass<T>>
Pass<T>::Create(const ModelShape& shape)
{
    if (IsUnrolled(shape.kind))
    {
        return std::make_unique<UnrolledPass<T>>();
    }
    return std::make_unique<DensePass<T>>();
}

// Double precision is for checking the gradients against finite differences.
template struct Model<float>;
template struct Model<double>;
template struct Sample<float>;
template struct Sample<double>;
template class Pass<float>;
template class Pass<double>;

} // namespace ns3::cran

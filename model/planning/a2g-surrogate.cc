// SPDX-License-Identifier: MIT

#include "a2g-surrogate.h"

#include "ns3/cran-adam.h"
#include "ns3/cran-error.h"
#include "ns3/cran-parallel.h"
#include "ns3/cran-text.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

constexpr int SURROGATE_VERSION = 1;
using DataRows = std::vector<A2gDataSet::Row>;

TensorFile::Tensor
ToTensor(const DataRows& rows)
{
    TensorFile::Tensor tensor{int(rows.size()), rows[0].config.Size() + 1, {}};
    for (const auto& row : rows)
    {
        for (int n = 0; n < row.config.Size(); ++n)
        {
            tensor.values.push_back(float(row.config[n]));
        }
        tensor.values.push_back(float(row.throughputMbps));
    }
    return tensor;
}

DataRows
FromTensor(const TensorFile& file, const std::string& name, int sectors)
{
    const auto found = file.tensors.find(name);
    if (found == file.tensors.end() || found->second.columns != sectors + 3)
    {
        throw Error("it lacks the tensor '", name, "'");
    }
    DataRows rows;
    for (auto value = found->second.values.begin(); value != found->second.values.end();
         value += sectors + 3)
    {
        rows.push_back({{value[0], {value + 1, value + 1 + sectors}, value[sectors + 1]},
                        value[sectors + 2],
                        true});
    }
    return rows;
}

} // namespace

struct A2gSurrogate::State
{
    std::string study;
    double percentile;
    SectorOrders orders;
    bool paper{false};
    bool external{false};
    A2gDataSet::Row lowest{};
    A2gDataSet::Row highest{};
    DataRows heldOut{};
    std::vector<Mlp<float>> networks{};
    Mlp<float>::Tape tape{};
    Plane<float> input{};
    Plane<float> delta{};

    void MakeNetworks(int sectors)
    {
        const int narrow = sectors == 1 ? 10 : 16;
        const int width = paper ? narrow : 128;
        networks.assign(paper ? 1 : 2,
                        Mlp<float>({{sectors + 2, width, width, width, 1}, 0, false}));
        orders.resize(paper || external ? 1 : orders.size());
    }

    /// Throughput changes fastest at small ISDs and loads, so those go in by their square roots.
    double Stretch(int index, double value) const
    {
        return paper || (index > 0 && index + 1 < lowest.config.Size())
                   ? value
                   : std::sqrt(std::max(0.0, value));
    }

    /// @return the parameter that feeds an input
    static int Source(const std::vector<int>& order, int input)
    {
        return input > 0 && input <= int(order.size()) ? order[input - 1] + 1 : input;
    }

    /// @return the input, from -2 to 2 over the range of the data
    double Encode(int index, double value) const
    {
        const double low = Stretch(index, lowest.config[index]);
        const double span = Stretch(index, highest.config[index]) - low;
        return span > 0 ? 4 * (Stretch(index, value) - low) / span - 2 : 0;
    }

    void Encode(const A2gConfig& config, float* row) const
    {
        const std::vector<int>& order = FindCanonicalOrder(orders, config.tiltsDeg);
        for (int n = 0; n < config.Size(); ++n)
        {
            row[n] = float(Encode(n, config[Source(order, n)]));
        }
    }

    double Unit() const
    {
        return std::max(highest.throughputMbps, 1e-3) / 4;
    }

    void Fit(const DataRows& rows, int steps, double rate, int threads);
};

void
A2gSurrogate::State::Fit(const DataRows& rows, int steps, double rate, int threads)
{
    constexpr int BATCH = 192;
    const int size = lowest.config.Size();
    Plane<float> inputs(int(rows.size()), size);
    for (int n = 0; n < inputs.Rows(); ++n)
    {
        Encode(rows[n].config, inputs.Row(n));
    }
    const float huber = paper ? HUGE_VALF : 0.01F;
    ParallelFor(int(networks.size()), threads, [&](int member, int) {
        const FlushDenormals flush;
        Mlp<float>& network = networks[member];
        Mlp<float> gradient(network.GetShape());
        Parameters<float> parameters;
        std::vector<Parameters<float>> gradients(1);
        network.ListParameters("", parameters);
        gradient.ListParameters("", gradients[0]);
        Adam adam(parameters);
        KeyedRandom random{uint64_t(member), uint64_t(steps)};
        Mlp<float>::Tape record;
        Plane<float> batch(BATCH, size);
        Plane<float> error;
        std::array<float, BATCH> targets{};
        for (int step = 0; step < steps; ++step)
        {
            for (int n = 0; n < BATCH; ++n)
            {
                const int row = random.Integer(0, inputs.Rows() - 1);
                std::copy_n(inputs[row], inputs.Blocks(), batch[n]);
                targets[n] = float(rows[row].throughputMbps / Unit());
            }
            network.PrepareBackward();
            const Plane<float>& output = network.Forward(batch.Plain(), record, true);
            error.Reset(BATCH, 1);
            for (int n = 0; n < BATCH; ++n)
            {
                // Any prediction below zero is right where the truth is zero.
                const bool floored = !paper && targets[n] == 0 && output(n, 0) < 0;
                error(n, 0) = floored ? 0 : std::clamp(targets[n] - output(n, 0), -huber, huber);
            }
            network.Backward(record, error, &gradient, false);
            adam.Step(gradients, rate * std::min((step + 1) / 200.0, 1 - double(step) / steps));
        }
        network.PrepareBackward();
    });
}

A2gSurrogate::A2gSurrogate(const A2gStudy& study, const A2gDataSet& data, bool paper, int threads)
    : m_state(new State{study.Describe(),
                        study.GetPercentile(),
                        study.GetSymmetries(),
                        paper,
                        data.external})
{
    State& state = *m_state;
    DataRows training;
    for (const auto& row : data.rows)
    {
        (row.heldOut ? state.heldOut : training).push_back(row);
    }
    if (training.empty() || state.heldOut.empty())
    {
        throw Error("a surrogate needs rows to train on and rows that are held out");
    }
    state.lowest = state.highest = training[0];
    for (const auto& row : data.rows)
    {
        for (int n = 0; n < row.config.Size(); ++n)
        {
            state.lowest.config[n] = std::min(state.lowest.config[n], row.config[n]);
            state.highest.config[n] = std::max(state.highest.config[n], row.config[n]);
        }
        state.highest.throughputMbps = std::max(state.highest.throughputMbps, row.throughputMbps);
    }
    // Rounded as its file will round it, so that a saved surrogate plans exactly as a new one.
    TensorFile box;
    box.tensors["box"] = ToTensor({state.lowest, state.highest});
    state.lowest = FromTensor(box, "box", study.CountSectors())[0];
    state.highest = FromTensor(box, "box", study.CountSectors())[1];
    state.MakeNetworks(study.CountSectors());
    KeyedRandom random{1};
    for (Mlp<float>& network : state.networks)
    {
        network.Randomise(random, 0.3);
    }
    state.Fit(training,
              int(std::clamp<std::size_t>(training.size() * (paper ? 8 : 1), 4000, 150000)),
              paper ? 1e-2 : 4e-3,
              threads);
}

A2gSurrogate::A2gSurrogate(const A2gStudy& study, const std::string& name, std::string_view bytes)
    : m_state(new State{study.Describe(), study.GetPercentile(), study.GetSymmetries()})
{
    State& state = *m_state;
    try
    {
        const TensorFile file = TensorFile::Parse(bytes);
        file.RequireFormat("cran-surrogate", SURROGATE_VERSION);
        const std::vector<std::string> made = Split(file.GetText("study"), ' ');
        const std::vector<std::string> wanted = Split(state.study, ' ');
        const auto [there, here] =
            std::mismatch(made.begin(), made.end(), wanted.begin(), wanted.end());
        if (made != wanted)
        {
            throw Error("it was made for other radio parameters: ",
                        there == made.end() ? "" : Quote(*there),
                        ", not ",
                        here == wanted.end() ? "" : Quote(*here));
        }
        if (file.GetNumber("percentile", 0, 100) != state.percentile)
        {
            throw Error("it was made for percentile ",
                        file.GetText("percentile"),
                        ", not ",
                        state.percentile);
        }
        state.paper = file.GetText("preset") == "paper";
        state.external = file.GetText("data") == "external";
        const DataRows box = FromTensor(file, "box", study.CountSectors());
        state.lowest = box.front();
        state.highest = box.back();
        state.heldOut = FromTensor(file, "held_out", study.CountSectors());
        state.MakeNetworks(study.CountSectors());
        for (std::size_t n = 0; n < state.networks.size(); ++n)
        {
            Parameters<float> parameters;
            state.networks[n].ListParameters(Concat("network", n, "."), parameters);
            LoadParameters(parameters, file);
            state.networks[n].PrepareBackward();
        }
    }
    catch (const Error& error)
    {
        throw Error("cannot use the surrogate ",
                    name,
                    ": ",
                    error.what(),
                    ". Plan without it to make a new one.");
    }
}

A2gSurrogate::A2gSurrogate(A2gSurrogate&& other) noexcept = default;

A2gSurrogate::~A2gSurrogate() = default;

std::string
A2gSurrogate::Serialise() const
{
    State& state = *m_state;
    TensorFile file;
    file.SetFormat("cran-surrogate", SURROGATE_VERSION);
    file.metadata.insert({{"study", state.study},
                          {"percentile", FormatNumber(state.percentile)},
                          {"preset", state.paper ? "paper" : "default"},
                          {"data", state.external ? "external" : "evaluator"}});
    file.tensors["box"] = ToTensor({state.lowest, state.highest});
    file.tensors["held_out"] = ToTensor(state.heldOut);
    for (std::size_t n = 0; n < state.networks.size(); ++n)
    {
        Parameters<float> parameters;
        state.networks[n].ListParameters(Concat("network", n, "."), parameters);
        StoreParameters(parameters, file);
    }
    return file.Serialise();
}

void
A2gSurrogate::Refit(const DataRows& rows, int threads)
{
    KeyedRandom random{2};
    std::vector<A2gConfig> elsewhere(20000, GetLowest());
    for (A2gConfig& config : elsewhere)
    {
        for (int n = 0; n < config.Size(); ++n)
        {
            config[n] = random.Uniform(GetLowest()[n], GetHighest()[n]);
        }
    }
    const std::vector<double> kept = Predict(elsewhere);
    DataRows mixed;
    for (std::size_t n = 0; n < elsewhere.size(); ++n)
    {
        mixed.push_back({elsewhere[n], std::max(0.0, kept[n]), false});
        if (n % 4 == 0)
        {
            mixed.push_back(rows[n / 4 % rows.size()]);
        }
    }
    m_state->Fit(mixed, 1500, 3e-4, threads);
}

std::vector<double>
A2gSurrogate::Predict(const std::vector<A2gConfig>& configs, std::vector<A2gConfig>* gradients)
{
    State& state = *m_state;
    const int count = int(configs.size());
    const int size = GetLowest().Size();
    state.input.Resize(count, size);
    for (int n = 0; n < count; ++n)
    {
        state.Encode(configs[n], state.input.Row(n));
    }
    std::vector<double> predictions(count);
    Plane<float> slopes(count, size);
    const double scale = state.Unit() / double(state.networks.size());
    for (const Mlp<float>& network : state.networks)
    {
        const Plane<float>& output = network.Forward(state.input.Plain(), state.tape);
        for (int n = 0; n < count; ++n)
        {
            predictions[n] += scale * output(n, 0);
        }
        if (gradients == nullptr)
        {
            continue;
        }
        state.delta.Reset(count, 1);
        for (int n = 0; n < count; ++n)
        {
            state.delta(n, 0) = float(scale);
        }
        network.Backward(state.tape, state.delta, nullptr, true);
        slopes.All() += state.delta.All();
    }
    if (gradients != nullptr)
    {
        *gradients = configs;
    }
    for (int n = 0; gradients != nullptr && n < count; ++n)
    {
        const std::vector<int>& order = FindCanonicalOrder(state.orders, configs[n].tiltsDeg);
        for (int input = 0; input < size; ++input)
        {
            const int source = State::Source(order, input);
            const double value = configs[n][source];
            const double step = 1e-6 * (std::abs(value) + 1);
            (*gradients)[n][source] =
                slopes(n, input) *
                (state.Encode(input, value + step) - state.Encode(input, value)) / step;
        }
    }
    return predictions;
}

const DataRows&
A2gSurrogate::GetHeldOut() const
{
    return m_state->heldOut;
}

std::vector<double>
A2gSurrogate::MeasureErrors()
{
    std::vector<A2gConfig> configs;
    for (const auto& row : GetHeldOut())
    {
        configs.push_back(row.config);
    }
    std::vector<double> errors = Predict(configs);
    for (std::size_t n = 0; n < errors.size(); ++n)
    {
        errors[n] = std::max(0.0, errors[n]) - GetHeldOut()[n].throughputMbps;
    }
    return errors;
}

const A2gConfig&
A2gSurrogate::GetLowest() const
{
    return m_state->lowest.config;
}

const A2gConfig&
A2gSurrogate::GetHighest() const
{
    return m_state->highest.config;
}

bool
A2gSurrogate::IsExternal() const
{
    return m_state->external;
}

} // namespace ns3::cran

// SPDX-License-Identifier: MIT

#include "cran-mlp.h"

#include "ns3/cran-error.h"

#include <algorithm>

namespace ns3::cran
{

namespace
{

template <typename T>
Lanes<T>
InverseDeviation(const Plane<T>& moments, int block)
{
    return (moments[1][block].max(T(0)) + T(1e-5)).sqrt().inverse();
}

template <typename T>
Lanes<T>
ColumnSum(const Plane<T>& plane, int block)
{
    Lanes<T> sum = Lanes<T>::Zero();
    for (int r = 0; r < plane.Rows(); ++r)
    {
        sum += plane[r][block];
    }
    return sum;
}

} // namespace

template <typename T>
Mlp<T>::Mlp(MlpShape shape)
    : m_shape(std::move(shape)),
      m_layers(m_shape.widths.size() - 1)
{
    for (std::size_t l = 0; l < m_layers.size(); ++l)
    {
        const int outputs = m_shape.widths[l + 1];
        m_layers[l].weight.Reset(m_shape.widths[l], outputs);
        m_layers[l].bias.Reset(1, outputs);
        m_layers[l].gain.Reset(1, outputs);
        m_layers[l].moments.Reset(2, outputs);
    }
}

template <typename T>
void
Mlp<T>::Randomise(KeyedRandom& random, double outputScale)
{
    for (Layer& layer : m_layers)
    {
        const double scale = &layer == &m_layers.back() && !m_shape.batchNorm ? outputScale : 1;
        const double bound =
            scale * std::sqrt(6 / (1 + m_shape.slope * m_shape.slope) / layer.weight.Rows());
        for (int c = 0; c < layer.weight.Columns(); ++c)
        {
            for (int r = 0; r < layer.weight.Rows(); ++r)
            {
                layer.weight(r, c) = T(random.Uniform(-bound, bound));
            }
            layer.gain(0, c) = 1;
            layer.moments(1, c) = 1;
        }
    }
}

template <typename T>
void
Mlp<T>::ListParameters(const std::string& prefix, Parameters<T>& list)
{
    for (std::size_t l = 0; l < m_layers.size(); ++l)
    {
        const std::string name = prefix + std::to_string(l);
        list.push_back({name + ".weight", &m_layers[l].weight, false});
        list.push_back({name + ".bias", &m_layers[l].bias, false});
        if (m_shape.batchNorm)
        {
            list.push_back({name + ".gain", &m_layers[l].gain, false});
            list.push_back({name + ".moments", &m_layers[l].moments, true});
        }
    }
}

template <typename T>
void
Mlp<T>::PrepareBackward()
{
    for (Layer& layer : m_layers)
    {
        Transpose(layer.weight, layer.transposed);
    }
}

template <typename T>
const Plane<T>&
Mlp<T>::Forward(Strided<T> input, Tape& tape, bool training) const
{
    tape.layers.resize(m_layers.size());
    tape.input = input;
    for (std::size_t l = 0; l < m_layers.size(); ++l)
    {
        const Layer& layer = m_layers[l];
        Plane<T>& output = tape.layers[l].output;
        const T slope = l + 1 < m_layers.size() ? T(m_shape.slope) : 1;
        if (m_shape.batchNorm)
        {
            // Normalising would cancel a bias, so it is added afterwards.
            Multiply(input, layer.weight, tape.layers[l].normalised);
            Normalise(layer, tape.layers[l], slope, training);
        }
        else
        {
            Multiply(input, layer.weight, output, layer.bias[0], slope);
        }
        input = output.Plain();
    }
    return tape.layers.back().output;
}

template <typename T>
void
Mlp<T>::Normalise(const Layer& layer, typename Tape::Layer& record, T slope, bool training)
{
    Plane<T>& x = record.normalised;
    Plane<T>& moments = record.moments;
    moments = layer.moments;
    if (training)
    {
        moments.All() = 0;
        const T share = T(1) / T(x.Rows());
        for (int r = 0; r < x.Rows(); ++r)
        {
            for (int b = 0; b < x.Blocks(); ++b)
            {
                moments[0][b] += share * x[r][b];
            }
        }
        for (int r = 0; r < x.Rows(); ++r)
        {
            for (int b = 0; b < x.Blocks(); ++b)
            {
                moments[1][b] += share * (x[r][b] - moments[0][b]).square();
            }
        }
    }
    std::vector<Lanes<T>> inverse(x.Blocks());
    for (int b = 0; b < x.Blocks(); ++b)
    {
        inverse[b] = InverseDeviation(moments, b);
    }
    record.output.Resize(x.Rows(), x.Columns());
    for (int r = 0; r < x.Rows(); ++r)
    {
        for (int b = 0; b < x.Blocks(); ++b)
        {
            x[r][b] = (x[r][b] - moments[0][b]) * inverse[b];
            const Lanes<T> z = x[r][b] * layer.gain[0][b] + layer.bias[0][b];
            record.output[r][b] = z.max(slope * z);
        }
    }
}

template <typename T>
void
Mlp<T>::NormaliseBackward(const Layer& layer,
                          const typename Tape::Layer& record,
                          Plane<T>& delta,
                          Layer* gradient)
{
    const Plane<T>& x = record.normalised;
    Plane<T> sums(3, x.Columns());
    for (int r = 0; r < x.Rows(); ++r)
    {
        for (int b = 0; b < x.Blocks(); ++b)
        {
            sums[0][b] += delta[r][b];
            sums[1][b] += delta[r][b] * x[r][b];
        }
    }
    for (int b = 0; b < x.Blocks(); ++b)
    {
        sums[2][b] = layer.gain[0][b] * InverseDeviation(record.moments, b);
        if (gradient != nullptr)
        {
            gradient->gain[0][b] += sums[1][b];
        }
    }
    if (gradient != nullptr)
    {
        gradient->moments.All() += record.moments.All();
    }
    const T share = T(1) / T(x.Rows());
    for (int r = 0; r < x.Rows(); ++r)
    {
        for (int b = 0; b < x.Blocks(); ++b)
        {
            delta[r][b] = sums[2][b] * (delta[r][b] - share * (sums[0][b] + sums[1][b] * x[r][b]));
        }
    }
}

template <typename T>
void
Mlp<T>::Backward(Tape& tape, Plane<T>& delta, Mlp* gradient, bool toInput) const
{
    const T slope = T(m_shape.slope);
    for (std::size_t l = m_layers.size(); l-- > 0;)
    {
        if (l + 1 < m_layers.size())
        {
            const T* output = tape.layers[l].output.Row(0);
            T* values = delta.Row(0);
            for (Eigen::Index n = 0, count = delta.All().size(); n < count; ++n)
            {
                values[n] *= output[n] > 0 ? 1 : slope;
            }
        }
        Layer* sums = gradient != nullptr ? &gradient->m_layers[l] : nullptr;
        for (int b = 0; sums != nullptr && b < delta.Blocks(); ++b)
        {
            sums->bias[0][b] += ColumnSum(delta, b);
        }
        if (m_shape.batchNorm)
        {
            NormaliseBackward(m_layers[l], tape.layers[l], delta, sums);
        }
        if (sums != nullptr)
        {
            const Strided<T> x = l > 0 ? tape.layers[l - 1].output.Plain() : tape.input;
            MultiplyAdd<T>({x.data, m_shape.widths[l], x.columnStep, x.rowStep},
                           delta,
                           sums->weight);
        }
        if (l > 0 || toInput)
        {
            Multiply(delta.Plain(), m_layers[l].transposed, tape.scratch);
            std::swap(delta, tape.scratch);
        }
    }
}

void
StoreParameters(const Parameters<float>& parameters, TensorFile& file, const std::string& prefix)
{
    for (const auto& parameter : parameters)
    {
        const Plane<float>& values = *parameter.values;
        TensorFile::Tensor& tensor =
            file.tensors[prefix + parameter.name] = {values.Rows(), values.Columns(), {}};
        for (int r = 0; r < values.Rows(); ++r)
        {
            tensor.values.insert(tensor.values.end(),
                                 values.Row(r),
                                 values.Row(r) + values.Columns());
        }
    }
}

void
LoadParameters(const Parameters<float>& parameters,
               const TensorFile& file,
               const std::string& prefix)
{
    for (const auto& parameter : parameters)
    {
        Plane<float>& values = *parameter.values;
        const auto found = file.tensors.find(prefix + parameter.name);
        if (found == file.tensors.end() || found->second.rows != values.Rows() ||
            found->second.columns != values.Columns())
        {
            throw Error("it lacks the ",
                        values.Rows(),
                        " x ",
                        values.Columns(),
                        " tensor '",
                        prefix,
                        parameter.name,
                        "'");
        }
        for (int r = 0; r < values.Rows(); ++r)
        {
            std::copy_n(&found->second.values[std::size_t(r) * values.Columns()],
                        values.Columns(),
                        values.Row(r));
        }
    }
}

template class Mlp<float>;
template class Mlp<double>;

} // namespace ns3::cran

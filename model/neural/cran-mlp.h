// SPDX-License-Identifier: MIT

#ifndef CRAN_MLP_H
#define CRAN_MLP_H

#include "cran-tensor-file.h"

#include "ns3/cran-plane.h"
#include "ns3/cran-random.h"

namespace ns3::cran
{

struct MlpShape
{
    std::vector<int> widths; ///< of the input, then of each layer
    double slope{0.3};       ///< of the leaky ReLU after every layer but the last; 0 is a ReLU
    bool batchNorm{false};   ///< in every layer, before its activation: equation (14)
};

/// A network's tensor, as optimisers and files see it.
template <typename T>
struct Parameter
{
    std::string name;
    Plane<T>* values;
    bool statistic; ///< a batch norm's running mean or variance, which is averaged and not learnt
};

template <typename T>
using Parameters = std::vector<Parameter<T>>;

/// A fully connected network. Samples are rows. A second one of the same shape holds its gradient.
template <typename T>
class Mlp
{
  public:
    /// What one pass leaves for its Backward(). Each thread needs its own.
    struct Tape
    {
        struct Layer
        {
            Plane<T> output;
            Plane<T> normalised;
            Plane<T> moments; ///< rows: the mean and the variance that normalised it
        };

        std::vector<Layer> layers;
        Strided<T> input{};
        Plane<T> scratch;
    };

    /// Makes a network whose every parameter is zero.
    explicit Mlp(MlpShape shape);

    /// Draws He's initial weights; the last layer's are multiplied by outputScale.
    void Randomise(KeyedRandom& random, double outputScale);

    /// Appends the tensors, with the prefix before their names.
    void ListParameters(const std::string& prefix, Parameters<T>& list);

    /// Must follow any change of the weights, before the next Backward().
    void PrepareBackward();

    /**
     * @param input which must stay valid until Backward()
     * @param tape where the result lives
     * @param training whether batch norm uses this batch's statistics instead of the running ones
     */
    const Plane<T>& Forward(Strided<T> input, Tape& tape, bool training = false) const;

    /**
     * Back-propagates a Forward() that was made in training.
     * @param tape that pass
     * @param delta the gradient at the output; becomes the one at the input if toInput is set
     * @param gradient if not null, gains the gradient of each parameter and the batch's statistics
     * @param toInput whether the input's gradient is needed
     */
    void Backward(Tape& tape, Plane<T>& delta, Mlp* gradient, bool toInput) const;

    const MlpShape& GetShape() const
    {
        return m_shape;
    }

  private:
    friend class ColumnMlp;

    struct Layer
    {
        Plane<T> weight; ///< inputs by outputs
        Plane<T> transposed;
        Plane<T> bias;
        Plane<T> gain;
        Plane<T> moments;
    };

    static void Normalise(const Layer& layer, typename Tape::Layer& record, T slope, bool training);
    static void NormaliseBackward(const Layer& layer,
                                  const typename Tape::Layer& record,
                                  Plane<T>& delta,
                                  Layer* gradient);

    MlpShape m_shape;
    std::vector<Layer> m_layers;
};

/// @return log(1 + e^z), the paper's SigPlus
template <typename T>
T
Softplus(T z)
{
    return std::max(z, T(0)) + std::log1p(std::exp(-std::abs(z)));
}

/// @return the derivative of Softplus()
template <typename T>
T
Sigmoid(T z)
{
    return 1 / (1 + std::exp(-z));
}

/// Copies tensors into a file, with the prefix before their names.
void StoreParameters(const Parameters<float>& parameters,
                     TensorFile& file,
                     const std::string& prefix = "");

/// Copies tensors out of a file; throws if one is missing or has another shape.
void LoadParameters(const Parameters<float>& parameters,
                    const TensorFile& file,
                    const std::string& prefix = "");

} // namespace ns3::cran

#endif // CRAN_MLP_H

// SPDX-License-Identifier: MIT

#ifndef CRAN_DENSE_PASS_H
#define CRAN_DENSE_PASS_H

#include "cran-dense-inputs.h"

namespace ns3::cran
{

/// The paper's two beamformers: a fully connected network, (10) and (12) or nothing, then (15).
template <typename T>
class DensePass : public Pass<T>
{
  public:
    static int CountOutputs(const ModelShape& shape);

    Solution Solve(const Model<T>& model,
                   const Sample<T>& sample,
                   const Problem& original) override;
    double Train(const Model<T>& model,
                 const std::vector<Sample<T>>& batch,
                 Model<T>& gradient) override;

  private:
    /// Fills one row of the input. @return the problem in the order that the network sees
    const UnitProblem<T>& Present(const ModelShape& shape, const Sample<T>& sample, int row);
    /// Turns one row of the output into m_beams, not yet scaled by (15).
    void Decode(const ModelShape& shape, const UnitProblem<T>& problem, const T* output);
    /// Carries m_beamsGradient back through the last Decode().
    void DecodeBackward(const ModelShape& shape,
                        const UnitProblem<T>& problem,
                        const T* output,
                        T* delta);

    DenseInputs<T> m_inputs;
    std::vector<UnitProblem<T>> m_sorted;
    Plane<T> m_input;
    Plane<T> m_delta;
    typename Mlp<T>::Tape m_tape;
    BeamParameters<T> m_parameters;
    BeamParameters<T> m_parametersGradient;
    Recovery<T> m_recovery;
    UnitReception<T> m_reception;
    UnitReception<T> m_receptionGradient;
    ComplexPlane<T> m_beams;
    ComplexPlane<T> m_beamsGradient;
    ComplexPlane<T> m_heard;
    ComplexPlane<T> m_answer;
};

} // namespace ns3::cran

#endif // CRAN_DENSE_PASS_H

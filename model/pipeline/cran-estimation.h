// SPDX-License-Identifier: MIT

#ifndef CRAN_ESTIMATION_H
#define CRAN_ESTIMATION_H

#include "cran-radio-parts.h"
#include "cran-slot.h"

namespace ns3::cran
{

/// The stage that gives a slot its channel, as it is known and as it is, over the receivers' noise.
class Estimation
{
  public:
    Estimation(const RadioParts& parts, Ptr<CsiModel> csi);

    /// @return what is known for a slot of some ports and UEs; valid until the next call
    const ChannelEstimate& Survey(const Slot& slot,
                                  const std::vector<Beam>& ports,
                                  const std::vector<uint32_t>& ues);

    /// Fills in the channels of the slot's own ports and UEs.
    void Run(Slot& slot);

  private:
    void Observe(const Slot& slot,
                 const std::vector<Beam>& ports,
                 const std::vector<uint32_t>& ues,
                 ChannelEstimate& known);
    /// @return 1 over the noise of each of some ports
    RealVector InvertNoises(const Slot& slot, const std::vector<Beam>& ports) const;

    /// @return whether the last survey had all that the slot needs, which is then taken from it
    bool TakeFromSurvey(Slot& slot);

    const RadioParts& m_parts;
    Ptr<CsiModel> m_csi;
    Time m_surveyed{-1};
    std::vector<Beam> m_ports;
    std::vector<uint32_t> m_ues;
    ChannelEstimate m_survey;
    std::vector<Eigen::Index> m_columns;
};

} // namespace ns3::cran

#endif // CRAN_ESTIMATION_H

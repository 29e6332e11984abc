// SPDX-License-Identifier: MIT

#ifndef CRAN_ACCESS_POINT_H
#define CRAN_ACCESS_POINT_H

#include "ns3/antenna-model.h"
#include "ns3/cran-fronthaul-link.h"
#include "ns3/node.h"

#include <optional>

namespace ns3::cran
{

/// @ingroup cran
/// Radiates what its fronthaul link brings, and returns what it receives. Its N antennas are N
/// streams, each with P / N and C / N.
class AccessPoint : public Object
{
  public:
    static TypeId GetTypeId();

    /**
     * @param node where it stands; APs may share a node
     * @param fronthaul its link from the central processor
     * @param antenna a steered array; null for an AP of isotropic antennas
     */
    void Setup(Ptr<Node> node, Ptr<FronthaulLink> fronthaul, Ptr<AntennaModel> antenna = nullptr);

    Ptr<Node> GetNode() const
    {
        return m_node;
    }

    const Ptr<FronthaulLink>& GetFronthaul() const
    {
        return m_fronthaul;
    }

    Ptr<AntennaModel> GetAntenna() const
    {
        return m_antenna;
    }

    uint32_t CountAntennas() const
    {
        return m_antennas;
    }

    double GetMilliwatts() const
    {
        return m_milliwatts;
    }

    /// @return its noise in milliwatts for each hertz, unless it is that of the UEs
    std::optional<double> GetNoisePerHz() const;

    /// Sets what copies of this AP beyond the simulated area add at each UE if they always send.
    void SetFarMilliwatts(double milliwatts)
    {
        m_farMilliwatts = milliwatts;
    }

    double GetFarMilliwatts() const
    {
        return m_farMilliwatts;
    }

  protected:
    void DoDispose() override;

  private:
    void SetTxPowerDbm(double powerDbm);
    double GetTxPowerDbm() const;

    Ptr<Node> m_node;
    Ptr<FronthaulLink> m_fronthaul;
    Ptr<AntennaModel> m_antenna;
    uint32_t m_antennas{1};
    double m_milliwatts{0};
    double m_noiseFigureDb{-1};
    double m_farMilliwatts{0};
};

} // namespace ns3::cran

#endif // CRAN_ACCESS_POINT_H

// SPDX-License-Identifier: MIT

#ifndef CRAN_ASSOCIATING_H
#define CRAN_ASSOCIATING_H

#include "cran-association.h"
#include "cran-handover-manager.h"
#include "cran-radio-parts.h"

#include "ns3/cran-csi-model.h"

namespace ns3::cran
{

/// The stage that keeps a network's Service up to date, and tells the estimator of the pilots.
class Associating
{
  public:
    /// Refuses what cannot have pilots or a mask.
    Associating(const RadioParts& parts,
                const HandoverManager& handover,
                Ptr<Association> association,
                Ptr<CsiModel> csi);

    /// Reviews the service if that is due for a slot that radiates at this time.
    void Run(Time radiation);

    const std::shared_ptr<const Service>& GetService() const
    {
        return m_service;
    }

  private:
    /// All that calls for a review when it changes.
    struct State
    {
        std::pair<int64_t, Time> period{-1, Time()}; ///< and the drop
        std::vector<bool> working;                   ///< of each AP
        std::vector<int64_t> clusters; ///< of each UE; -1 out of coverage, and -2 switched off
        PilotPlan levels;              ///< without its pilots

        bool operator==(const State& other) const;
    };

    void Read(Time radiation, State& state) const;
    void Review(Time radiation);
    std::vector<int> AssignPilots(const RealMatrix& gains) const;

    const RadioParts& m_parts;
    const HandoverManager& m_handover;
    Ptr<Association> m_association;
    Ptr<CsiModel> m_csi;
    bool m_needed;
    State m_reviewed;
    State m_present;
    std::shared_ptr<const Service> m_service{std::make_shared<Service>()};
};

} // namespace ns3::cran

#endif // CRAN_ASSOCIATING_H

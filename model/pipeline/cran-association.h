// SPDX-License-Identifier: MIT

#ifndef CRAN_ASSOCIATION_H
#define CRAN_ASSOCIATION_H

#include "ns3/cran-matrix.h"
#include "ns3/cran-started.h"
#include "ns3/nstime.h"
#include "ns3/object.h"

#include <memory>

namespace ns3::cran
{

/// @ingroup cran
/// Which APs serve each UE, and on which pilot.
struct Service
{
    Mask serves;             ///< APs by UEs; empty if a UE has all those of its cluster
    std::vector<int> pilots; ///< of each UE, or -1 if it is switched off; empty without pilots

    /// @return whether an AP of a UE's cluster serves it
    bool Serves(uint32_t ap, uint32_t ue) const
    {
        return serves.size() == 0 || serves(ap, ue);
    }
};

/**
 * @ingroup cran
 * Gives each UE its pilot, and its APs within its cluster. It is asked once in a Period, and
 * whenever a UE or a link comes or goes. A subclass overrides Choose().
 */
class Association : public Object, public Startable
{
  public:
    static TypeId GetTypeId();

    /// @return an association's TypeId, from that name or from "cluster" or "user-centric"
    static TypeId Find(const std::string& name);

    /**
     * By default each UE in turn takes the pilot that is least contaminated at its strongest AP.
     * @param received the mean power from each UE that is switched on, in its column, at each AP
     * that works
     * @param count the orthogonal pilots
     * @return a pilot from 0 for each of those UEs
     */
    virtual std::vector<int> AssignPilots(const RealMatrix& received, int count);

    /**
     * @param gains mean gains, APs by UEs; 0 where the AP cannot serve the UE
     * @param pilots as in Service
     * @return Service::serves
     */
    virtual Mask Choose(const RealMatrix& gains, const std::vector<int>& pilots) = 0;

    /// @return whether Choose() gives a mask, which by default it does
    virtual bool HasMask() const;

    Time GetPeriod() const
    {
        return m_period;
    }

  private:
    Time m_period;
};

/// @ingroup cran
/// Every AP of a cluster serves each of its UEs.
class ClusterAssociation : public Association
{
  public:
    static TypeId GetTypeId();
    Mask Choose(const RealMatrix& gains, const std::vector<int>& pilots) override;
    bool HasMask() const override;
};

/**
 * @ingroup cran
 * Overlapping clusters around the UEs. A UE's strongest AP serves it, and each AP also serves its
 * strongest UE on each pilot. Without pilots, a UE has its strongest APs up to a share of its total
 * gain.
 */
class UserCentricAssociation : public Association
{
  public:
    static TypeId GetTypeId();
    Mask Choose(const RealMatrix& gains, const std::vector<int>& pilots) override;

  private:
    Mask ChooseByShare(const RealMatrix& gains) const;

    double m_gainShare{0};
};

} // namespace ns3::cran

#endif // CRAN_ASSOCIATION_H

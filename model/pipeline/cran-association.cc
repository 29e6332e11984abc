// SPDX-License-Identifier: MIT

#include "cran-association.h"

#include "ns3/cran-settings.h"
#include "ns3/cran-type-lookup.h"
#include "ns3/double.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(Association);
NS_OBJECT_ENSURE_REGISTERED(ClusterAssociation);
NS_OBJECT_ENSURE_REGISTERED(UserCentricAssociation);

TypeId
Association::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::Association")
            .SetParent<Object>()
            .SetGroupName("Cran")
            .AddAttribute("Period",
                          "How often pilots and user-centric clusters follow the mean gains.",
                          TimeValue(MilliSeconds(100)),
                          MakeTimeAccessor(&Association::m_period),
                          MakeTimeChecker(MicroSeconds(10), Days(100)));
    return tid;
}

TypeId
Association::Find(const std::string& name)
{
    return FindType(GetTypeId(), "Association", name);
}

std::vector<int>
Association::AssignPilots(const RealMatrix& received, int count)
{
    std::vector<int> pilots(received.cols());
    RealMatrix contamination =
        RealMatrix::Zero(received.rows(), std::min<Eigen::Index>(count, received.cols()));
    for (int ue = 0; ue < received.cols(); ++ue)
    {
        Eigen::Index strongest = 0;
        Eigen::Index pilot = ue;
        if (ue >= count)
        {
            received.col(ue).maxCoeff(&strongest);
            contamination.row(strongest).minCoeff(&pilot);
        }
        contamination.col(pilot) += received.col(ue);
        pilots[ue] = int(pilot);
    }
    return pilots;
}

bool
Association::HasMask() const
{
    return true;
}

TypeId
ClusterAssociation::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::ClusterAssociation")
                                  .SetParent<Association>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<ClusterAssociation>();
    return tid;
}

Mask
ClusterAssociation::Choose(const RealMatrix& /*gains*/, const std::vector<int>& /*pilots*/)
{
    return {};
}

bool
ClusterAssociation::HasMask() const
{
    return false;
}

TypeId
UserCentricAssociation::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::UserCentricAssociation")
            .SetParent<Association>()
            .SetGroupName("Cran")
            .AddConstructor<UserCentricAssociation>()
            .AddAttribute(
                "GainShare",
                "Without pilots, the share of a UE's total mean gain that its APs make up.",
                DoubleValue(0.99),
                Fixed(MakeDoubleAccessor(&UserCentricAssociation::m_gainShare)),
                MakeDoubleChecker<double>(0, 1));
    return tid;
}

Mask
UserCentricAssociation::ChooseByShare(const RealMatrix& gains) const
{
    Mask serves = Mask::Constant(gains.rows(), gains.cols(), false);
    std::vector<int> aps(gains.rows());
    for (Eigen::Index ue = 0; ue < gains.cols(); ++ue)
    {
        std::iota(aps.begin(), aps.end(), 0);
        std::stable_sort(aps.begin(), aps.end(), [&](int a, int b) {
            return gains(a, ue) < gains(b, ue);
        });
        double spare = (1 - m_gainShare) * gains.col(ue).sum();
        for (const int ap : aps)
        {
            spare -= gains(ap, ue);
            serves(ap, ue) = gains(ap, ue) > 0 && (spare < 0 || ap == aps.back());
        }
    }
    return serves;
}

Mask
UserCentricAssociation::Choose(const RealMatrix& gains, const std::vector<int>& pilots)
{
    if (pilots.empty())
    {
        return ChooseByShare(gains);
    }
    NoteUnused(GetTypeId(), "the pilots decide which APs serve a UE");
    Mask serves = Mask::Constant(gains.rows(), gains.cols(), false);
    std::map<int, std::vector<Eigen::Index>> strongest; // by pilot, each AP's UE
    for (Eigen::Index ue = 0; ue < gains.cols(); ++ue)
    {
        Eigen::Index master = 0;
        const bool heard = gains.col(ue).maxCoeff(&master) > 0;
        serves(master, ue) = heard;
        std::vector<Eigen::Index>& best =
            strongest.try_emplace(pilots[ue], gains.rows(), ue).first->second;
        for (Eigen::Index ap = 0; ap < gains.rows(); ++ap)
        {
            best[ap] = gains(ap, ue) > gains(ap, best[ap]) ? ue : best[ap];
        }
    }
    for (const auto& [pilot, best] : strongest)
    {
        for (Eigen::Index ap = 0; ap < gains.rows(); ++ap)
        {
            serves(ap, best[ap]) = gains(ap, best[ap]) > 0;
        }
    }
    return serves;
}

} // namespace ns3::cran

// SPDX-License-Identifier: MIT

#include "cran-cell-free-controllers.h"

#include "ns3/boolean.h"
#include "ns3/cran-power-allocation.h"
#include "ns3/cran-receive-vectors.h"

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(PMmseController);
NS_OBJECT_ENSURE_REGISTERED(MaxMinController);
NS_OBJECT_ENSURE_REGISTERED(LpMmseController);
NS_OBJECT_ENSURE_REGISTERED(MrController);

TypeId
CellFreeController::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::CellFreeController")
                                  .SetParent<BeamformingController>()
                                  .SetGroupName("Cran");
    return tid;
}

UeChoice
CellFreeController::GetUeChoice() const
{
    return UeChoice::NONE;
}

TypeId
PMmseController::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::PMmseController")
            .SetParent<CellFreeController>()
            .SetGroupName("Cran")
            .AddConstructor<PMmseController>()
            .AddAttribute("FullPower",
                          "Raise all powers by one factor until an AP is at its limit, which the "
                          "textbook's rule leaves unreached.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&PMmseController::m_fullPower),
                          MakeBooleanChecker());
    return tid;
}

Solution
PMmseController::Solve(const Problem& problem)
{
    Solution solution = AllocateFractionally(problem, CombinePartialMmse(problem));
    return m_fullPower ? ScaleToLimits(problem, std::move(solution.beams)) : std::move(solution);
}

TypeId
MaxMinController::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::MaxMinController")
                                  .SetParent<CellFreeController>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<MaxMinController>();
    return tid;
}

Solution
MaxMinController::Solve(const Problem& problem)
{
    return AllocateMaxMin(problem, CombinePartialMmse(problem));
}

TypeId
LpMmseController::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::LpMmseController")
                                  .SetParent<CellFreeController>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<LpMmseController>();
    return tid;
}

Solution
LpMmseController::Solve(const Problem& problem)
{
    return AllocateLocally(problem, CombineLocalMmse(problem));
}

TypeId
MrController::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::MrController")
                                  .SetParent<CellFreeController>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<MrController>();
    return tid;
}

Solution
MrController::Solve(const Problem& problem)
{
    return AllocateLocally(problem, CombineMatched(problem));
}

} // namespace ns3::cran

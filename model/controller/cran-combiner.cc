// SPDX-License-Identifier: MIT

#include "cran-combiner.h"

#include "ns3/cran-error.h"
#include "ns3/cran-large-scale-decoder.h"
#include "ns3/cran-receive-vectors.h"
#include "ns3/cran-type-lookup.h"

namespace ns3::cran
{

NS_OBJECT_ENSURE_REGISTERED(MmseCombiner);
NS_OBJECT_ENSURE_REGISTERED(PMmseCombiner);
NS_OBJECT_ENSURE_REGISTERED(LpMmseCombiner);
NS_OBJECT_ENSURE_REGISTERED(MrCombiner);

TypeId
Combiner::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::Combiner").SetParent<Object>().SetGroupName("Cran");
    return tid;
}

TypeId
Combiner::Find(const std::string& name)
{
    return FindType(GetTypeId(), "Combiner", name);
}

ComplexMatrix
Combiner::CombineChecked(const Problem& problem)
{
    Validate(problem);
    ComplexMatrix vectors = Combine(problem);
    if (vectors.rows() != problem.Streams() || vectors.cols() != problem.Ues())
    {
        throw Error(GetInstanceTypeId().GetName(),
                    " gave ",
                    vectors.rows(),
                    " x ",
                    vectors.cols(),
                    " vectors for a channel of ",
                    problem.Streams(),
                    " x ",
                    problem.Ues());
    }
    for (int k = 0; k < problem.Ues(); ++k)
    {
        if (!std::isfinite(vectors.col(k).squaredNorm()))
        {
            throw Error(GetInstanceTypeId().GetName(), " gave a vector whose length is not finite");
        }
        for (int i = 0; i < problem.Streams(); ++i)
        {
            vectors(i, k) *= double(problem.Serves(i, k) && problem.sqnr[i] > 0);
        }
    }
    return vectors;
}

TypeId
MmseCombiner::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::MmseCombiner")
                                  .SetParent<Combiner>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<MmseCombiner>();
    return tid;
}

ComplexMatrix
MmseCombiner::Combine(const Problem& problem)
{
    return CombineMmse(problem);
}

TypeId
PMmseCombiner::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::PMmseCombiner")
                                  .SetParent<Combiner>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<PMmseCombiner>();
    return tid;
}

ComplexMatrix
PMmseCombiner::Combine(const Problem& problem)
{
    return CombinePartialMmse(problem);
}

TypeId
LocalCombiner::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::cran::LocalCombiner").SetParent<Combiner>().SetGroupName("Cran");
    return tid;
}

LocalCombiner::LocalCombiner(ComplexMatrix (*combine)(const Problem&))
    : m_combine(combine),
      m_decoder(std::make_unique<LargeScaleDecoder>())
{
}

LocalCombiner::~LocalCombiner() = default;

ComplexMatrix
LocalCombiner::Combine(const Problem& problem)
{
    ComplexMatrix vectors = m_combine(problem);
    m_decoder->Weigh(problem, vectors);
    return vectors;
}

TypeId
LpMmseCombiner::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::LpMmseCombiner")
                                  .SetParent<LocalCombiner>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<LpMmseCombiner>();
    return tid;
}

LpMmseCombiner::LpMmseCombiner()
    : LocalCombiner(CombineLocalMmse)
{
}

TypeId
MrCombiner::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::cran::MrCombiner")
                                  .SetParent<LocalCombiner>()
                                  .SetGroupName("Cran")
                                  .AddConstructor<MrCombiner>();
    return tid;
}

MrCombiner::MrCombiner()
    : LocalCombiner(CombineMatched)
{
}

} // namespace ns3::cran

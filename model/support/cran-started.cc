// SPDX-License-Identifier: MIT

#include "cran-started.h"

#include "ns3/cran-error.h"
#include "ns3/object-base.h"

namespace ns3::cran
{

namespace
{

class GuardedAccessor : public AttributeAccessor
{
  public:
    GuardedAccessor(Ptr<const AttributeAccessor> inner,
                    std::function<void(ObjectBase&, const std::string&)> call)
        : m_inner(inner),
          m_call(std::move(call))
    {
    }

    bool Set(ObjectBase* object, const AttributeValue& value) const override
    {
        for (TypeId type = object->GetInstanceTypeId(); m_name.empty() && type.HasParent();
             type = type.GetParent())
        {
            for (std::size_t n = 0; n < type.GetAttributeN(); ++n)
            {
                m_name = PeekPointer(type.GetAttribute(n).accessor) == this
                             ? type.GetAttributeFullName(n)
                             : m_name;
            }
        }
        m_call(*object, m_name);
        return m_inner->Set(object, value);
    }

    bool Get(const ObjectBase* object, AttributeValue& value) const override
    {
        return m_inner->Get(object, value);
    }

    bool HasGetter() const override
    {
        return m_inner->HasGetter();
    }

    bool HasSetter() const override
    {
        return m_inner->HasSetter();
    }

  private:
    Ptr<const AttributeAccessor> m_inner;
    std::function<void(ObjectBase&, const std::string&)> m_call;
    mutable std::string m_name; ///< an accessor is not told it, so it is looked up once
};

} // namespace

Ptr<const AttributeAccessor>
BeforeSetting(Ptr<const AttributeAccessor> accessor,
              std::function<void(ObjectBase&, const std::string&)> call)
{
    return Create<GuardedAccessor>(accessor, std::move(call));
}

Ptr<const AttributeAccessor>
Fixed(Ptr<const AttributeAccessor> accessor)
{
    return BeforeSetting(accessor, [](ObjectBase& object, const std::string& name) {
        if (dynamic_cast<const Startable&>(object).HasStarted())
        {
            throw Error(name,
                        " cannot change once the network runs; set it before Simulator::Run()");
        }
    });
}

} // namespace ns3::cran

// SPDX-License-Identifier: MIT

#include "cran-npz.h"

#include "cran-npy.h"

#include "ns3/cran-error.h"

#include <memory>

#ifdef CRAN_WITH_ZIP
#include <zip.h>
#endif

namespace ns3::cran
{

bool
IsNpz(std::string_view bytes)
{
    return bytes.substr(0, 4) == "PK\3\4";
}

#ifdef CRAN_WITH_ZIP

namespace
{

/// Reads a member of an archive from its start.
class ZipMemberReader
{
  public:
    ZipMemberReader(std::string name, std::shared_ptr<zip_t> archive, zip_uint64_t index)
        : m_name(std::move(name)),
          m_archive(std::move(archive))
    {
        zip_stat_t stat{};
        zip_file_t* member = zip_stat_index(m_archive.get(), index, 0, &stat) == 0
                                 ? zip_fopen_index(m_archive.get(), index, 0)
                                 : nullptr;
        if (member == nullptr)
        {
            throw Error(m_name, " is damaged: ", zip_strerror(m_archive.get()));
        }
        m_member.reset(member, zip_fclose);
        m_remainingBytes = stat.size;
    }

    std::size_t GetRemainingBytes() const
    {
        return m_remainingBytes;
    }

    void operator()(char* buffer, std::size_t size)
    {
        m_remainingBytes -= size;
        // Reading past the end checks the checksum.
        char beyond = 0;
        if (zip_fread(m_member.get(), buffer, size) != zip_int64_t(size) ||
            (m_remainingBytes == 0 && zip_fread(m_member.get(), &beyond, 1) != 0))
        {
            throw Error(m_name, " is damaged: ", zip_file_strerror(m_member.get()));
        }
    }

  private:
    std::string m_name;
    std::shared_ptr<zip_t> m_archive;
    std::shared_ptr<zip_file_t> m_member;
    std::size_t m_remainingBytes{0};
};

/// @return a member as an array; one that is no .npy has no shape and cannot be read
ArrayStream
OpenNpzMember(const std::string& name, const std::shared_ptr<zip_t>& archive, zip_uint64_t index)
{
    ZipMemberReader probe(name, archive, index);
    const std::size_t size = probe.GetRemainingBytes();
    std::string start(std::min<std::size_t>(size, 8), '\0');
    probe(start.data(), start.size());
    ArrayStream array = IsNpy(start)
                            ? StartNpyStream(name, size, ZipMemberReader(name, archive, index))
                            : ArrayStream();
    const std::string member = zip_get_name(archive.get(), index, 0);
    array.head.name = member.substr(0, member.rfind(".npy"));
    return array;
}

} // namespace

ArrayStream
OpenNpz(const ArrayRequest& request)
{
    zip_t* opened = zip_open(request.path.c_str(), ZIP_RDONLY, nullptr);
    if (opened == nullptr)
    {
        throw Error(request.name, " is a zip archive that is cut short or damaged");
    }
    const std::shared_ptr<zip_t> archive(opened, zip_discard);
    std::vector<ArrayHead> heads(zip_get_num_entries(opened, 0));
    for (std::size_t n = 0; n < heads.size(); ++n)
    {
        heads[n] = OpenNpzMember(request.name, archive, n).head;
    }
    return OpenNpzMember(request.name, archive, ChooseVariable(request, heads));
}

#else

ArrayStream
OpenNpz(const ArrayRequest& request)
{
    throw Error("this build cannot read ", request.name, "; install libzip-dev and build again");
}

#endif

} // namespace ns3::cran

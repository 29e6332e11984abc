// SPDX-License-Identifier: MIT

#include "cran-mat.h"

#include "ns3/cran-error.h"
#include "ns3/cran-text.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <memory>

#ifdef CRAN_WITH_MATIO
#include <matio.h>
#endif

namespace ns3::cran
{

bool
IsMat(std::string_view bytes)
{
    // A table's title may begin with the same word, but has no byte-order mark at this place.
    return bytes.size() >= 128 && bytes.substr(0, 6) == "MATLAB" &&
           (bytes.substr(126, 2) == "IM" || bytes.substr(126, 2) == "MI");
}

#ifdef CRAN_WITH_MATIO

namespace
{

/// matio tells of some failures only in its log.
thread_local bool g_matFailed = false;

/// @return whether the variables of a file before version 7.3 end within it, which matio does not
/// check
bool
IsWholeMat(const std::string& path)
{
    std::ifstream file(path, std::ios::binary);
    const bool swapped = file.seekg(126).get() == 'M';
    const std::size_t size = std::filesystem::file_size(path);
    std::size_t next = 128;
    while (next + 8 <= size)
    {
        uint32_t length = 0;
        file.seekg(std::streamoff(next + 4)).read(reinterpret_cast<char*>(&length), sizeof length);
        next += std::size_t{8} + (swapped ? __builtin_bswap32(length) : length);
    }
    return next == size;
}

/// @return an element's linear index and its subscripts, as MATLAB counts them
std::array<std::string, 2>
SpellMatIndex(const std::vector<std::size_t>& shape, std::size_t index)
{
    std::vector<std::string> subscripts;
    std::size_t rest = index;
    for (const std::size_t extent : shape)
    {
        subscripts.push_back(std::to_string(rest % extent + 1));
        rest /= extent;
    }
    return {std::to_string(index + 1), Join(subscripts, ",")};
}

/// The arrays of a file, at any depth of its cells and structs.
class MatArrayList
{
  public:
    /// @param requested a name, whose spelling of indices the list follows
    explicit MatArrayList(std::string requested)
        : m_requested(std::move(requested))
    {
    }

    void AddVariable(const std::shared_ptr<matvar_t>& variable)
    {
        std::vector<std::pair<std::string, matvar_t*>> pending{
            {variable->name != nullptr ? variable->name : "", variable.get()}};
        for (std::size_t n = 0; n < pending.size(); ++n)
        {
            const auto [name, node] = pending[n];
            if (node == nullptr)
            {
                continue;
            }
            const ArrayHead head = DescribeNode(name, *node);
            if (node->class_type == MAT_C_CELL || node->class_type == MAT_C_STRUCT)
            {
                AddChildren(head, node, pending);
                continue;
            }
            heads.push_back(head);
            arrays.emplace_back(variable, node);
        }
    }

    std::vector<ArrayHead> heads;
    std::vector<std::shared_ptr<matvar_t>> arrays; ///< each keeps its variable

  private:
    static ArrayHead DescribeNode(const std::string& name, const matvar_t& node)
    {
        ArrayHead head{name, {node.dims, node.dims + (node.dims != nullptr ? node.rank : 0)}};
        if (node.class_type == MAT_C_DOUBLE || node.class_type == MAT_C_SINGLE)
        {
            head.type = node.isComplex != 0 ? EntryType::COMPLEX : EntryType::REAL;
        }
        if (node.class_type == MAT_C_EMPTY)
        {
            head.otherwise =
                "of a class that matio cannot read, as some HDF5 writers spell it; save it as .npy";
        }
        return head;
    }

    std::string NameElement(const ArrayHead& parent, bool cell, std::size_t index) const
    {
        std::string name = parent.name;
        for (const std::string& text : SpellMatIndex(parent.shape, index))
        {
            std::string indexed = parent.name + (cell ? "{" : "(") + text + (cell ? "}" : ")");
            if (m_requested.rfind(indexed, 0) == 0)
            {
                return indexed;
            }
            // A single struct needs no index.
            if (name == parent.name && (cell || parent.GetEntryCount() > 1))
            {
                name = indexed;
            }
        }
        return name;
    }

    void AddChildren(const ArrayHead& head,
                     matvar_t* node,
                     std::vector<std::pair<std::string, matvar_t*>>& pending) const
    {
        const bool cell = node->class_type == MAT_C_CELL;
        const std::size_t fieldCount = cell ? 1 : Mat_VarGetNumberOfFields(node);
        char* const* fields = cell ? nullptr : Mat_VarGetStructFieldnames(node);
        if (node->data == nullptr || (!cell && fields == nullptr))
        {
            return;
        }
        const std::size_t childCount =
            std::min(head.GetEntryCount() * fieldCount, node->nbytes / sizeof(void*));
        for (std::size_t n = 0; n < childCount; ++n)
        {
            const char* field = cell ? nullptr : fields[n % fieldCount];
            pending.emplace_back(NameElement(head, cell, n / fieldCount) +
                                     (field != nullptr ? Concat(".", field) : ""),
                                 static_cast<matvar_t**>(node->data)[n]);
        }
    }

    std::string m_requested;
};

/// @return the function ArrayStream::readEntries for an array of this type, whose data are loaded
template <typename Real>
auto
MakeMatDecoder(std::shared_ptr<matvar_t> array)
{
    return [array = std::move(array),
            next = std::size_t{0}](std::vector<std::complex<double>>& entries) mutable {
        const mat_complex_split_t parts = array->isComplex != 0
                                              ? *static_cast<mat_complex_split_t*>(array->data)
                                              : mat_complex_split_t{array->data, nullptr};
        for (std::complex<double>& entry : entries)
        {
            entry = {static_cast<const Real*>(parts.Re)[next],
                     parts.Im != nullptr ? static_cast<const Real*>(parts.Im)[next] : 0};
            ++next;
        }
    };
}

} // namespace

ArrayStream
OpenMat(const ArrayRequest& request)
{
    // Later versions of matio pass a const message.
    Mat_LogInitFunc("cran", [](int /*level*/, auto* /*message*/) { g_matFailed = true; });
    mat_t* opened = Mat_Open(request.path.c_str(), MAT_ACC_RDONLY);
    const std::shared_ptr<mat_t> file(opened, Mat_Close);
    if (opened == nullptr || (Mat_GetVersion(opened) == MAT_FT_MAT5 && !IsWholeMat(request.path)))
    {
        throw Error(request.name, " is a MATLAB file that is cut short or damaged");
    }
    ArrayRequest plain = request;
    plain.variable.erase(std::remove(plain.variable.begin(), plain.variable.end(), ' '),
                         plain.variable.end());
    MatArrayList list(plain.variable);
    while (matvar_t* next = Mat_VarReadNextInfo(opened))
    {
        // A variable of version 7.3 holds handles of its file.
        list.AddVariable({next, [file](matvar_t* variable) { Mat_VarFree(variable); }});
    }
    const std::size_t chosen = ChooseVariable(plain, list.heads);
    const std::shared_ptr<matvar_t>& variable = list.arrays[chosen];
    ArrayStream array{list.heads[chosen], {}, true};
    g_matFailed = false;
    if (Mat_VarReadDataAll(opened, variable.get()) != 0 || variable->data == nullptr ||
        g_matFailed ||
        variable->nbytes != array.head.GetEntryCount() * Mat_SizeOfClass(variable->class_type))
    {
        throw Error(request.name, " is cut short or damaged in ", Quote(array.head.name));
    }
    if (variable->class_type == MAT_C_DOUBLE)
    {
        array.readEntries = MakeMatDecoder<double>(variable);
    }
    else
    {
        array.readEntries = MakeMatDecoder<float>(variable);
    }
    return array;
}

#else

ArrayStream
OpenMat(const ArrayRequest& request)
{
    throw Error("this build cannot read ", request.name, "; install libmatio-dev and build again");
}

#endif

} // namespace ns3::cran

// SPDX-License-Identifier: MIT

#ifndef CRAN_CODE_FINGERPRINT_H
#define CRAN_CODE_FINGERPRINT_H

#include <string>

namespace ns3::cran
{

/**
 * @return a fingerprint of the running program and of its libraries, without those of the system
 * that are no part of ns-3. It changes when a user's controller is edited and rebuilt.
 */
std::string FingerprintCode();

} // namespace ns3::cran

#endif // CRAN_CODE_FINGERPRINT_H

// SPDX-License-Identifier: MIT

#define BOOST_TEST_MODULE cran
#include <boost/test/unit_test.hpp>

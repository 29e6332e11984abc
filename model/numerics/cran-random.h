// SPDX-License-Identifier: MIT

#ifndef CRAN_RANDOM_H
#define CRAN_RANDOM_H

#include <cmath>
#include <complex>
#include <cstdint>
#include <initializer_list>
#include <numeric>
#include <vector>

namespace ns3::cran
{

/**
 * @ingroup cran
 * Random numbers that are a function of a key such as (stream, link, interval), so that a draw
 * never depends on what else was drawn. The generator is SplitMix64.
 */
class KeyedRandom
{
  public:
    KeyedRandom(std::initializer_list<uint64_t> key)
    {
        for (const uint64_t part : key)
        {
            m_state ^= part;
            m_state = Next();
        }
    }

    uint64_t Next()
    {
        uint64_t z = m_state += 0x9e3779b97f4a7c15;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return z ^ (z >> 31);
    }

    /// @return a draw from [low, high)
    double Uniform(double low = 0, double high = 1)
    {
        return low + (high - low) * double(Next() >> 11) * 0x1p-53;
    }

    /// @return a whole number from low to high, both included
    int Integer(int low, int high)
    {
        return low + int(Next() % uint64_t(high - low + 1));
    }

    bool Chance(double probability)
    {
        return Uniform() < probability;
    }

    /// @return a point on the unit circle
    std::complex<double> Phase()
    {
        return std::polar(1.0, Uniform(-M_PI, M_PI));
    }

    /// @return a draw from CN(0, 1)
    std::complex<double> Gaussian()
    {
        const double radius = std::sqrt(-std::log(1 - Uniform()));
        return radius * Phase();
    }

    /// @return a point in the unit disc
    std::complex<double> InDisc()
    {
        const double radius = std::sqrt(Uniform());
        return radius * Phase();
    }

    /// @return a point in the square from 0 to 1
    std::complex<double> InSquare()
    {
        return {Uniform(), Uniform()};
    }

    /// @return the numbers below count in a random order
    std::vector<int> Shuffled(int count)
    {
        std::vector<int> order(count);
        std::iota(order.begin(), order.end(), 0);
        for (int n = count - 1; n > 0; --n)
        {
            std::swap(order[n], order[Integer(0, n)]);
        }
        return order;
    }

  private:
    uint64_t m_state{0};
};

} // namespace ns3::cran

#endif // CRAN_RANDOM_H

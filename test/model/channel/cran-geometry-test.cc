// SPDX-License-Identifier: MIT

#include "network-rig.h"

#include "ns3/cran-local-scattering.h"
#include "ns3/cran-shadow-field.h"
#include "ns3/cran-type-lookup.h"
#include "ns3/cran-units.h"

using namespace ns3;
using namespace ns3::cran;

BOOST_FIXTURE_TEST_SUITE(cran_geometry, CleanSimulator)

Ptr<ChannelModel>
StartLinks(const std::string& name,
           const std::vector<Vector>& aps,
           const Vector& ue,
           uint32_t antennas = 1,
           const Vector& velocity = {})
{
    auto model = CreateDerived<ChannelModel>(ChannelModel::Find(name));
    for (const Vector& ap : aps)
    {
        model->AddAp(MovingNode(ap), antennas);
    }
    model->AddUe(MovingNode(ue, velocity));
    model->AssignStreams(7);
    model->Start(Time());
    return model;
}

BOOST_AUTO_TEST_CASE(TheCorrelationIsTheIntegralOverTheSpreads)
{
    // Without a spread in elevation it is the series sum_m J_m(z) exp(j m phi - (m sigma)^2 / 2).
    for (const int antennas : {2, 4, 17, 100})
    {
        for (const double spread : {2 * DEGREE, 15 * DEGREE, 60 * DEGREE, 90 * DEGREE})
        {
            ComplexMatrix correlation(antennas, antennas);
            LocalScattering(antennas, spread, 0).Correlate(0.7, 0.3, correlation);
            for (int lag = 0; lag < antennas; ++lag)
            {
                Complex series;
                for (int m = -400; m <= 400; ++m)
                {
                    series += jn(m, M_PI * lag * std::cos(0.3)) *
                              std::polar(std::exp(-m * m * spread * spread / 2), m * 0.7);
                }
                BOOST_TEST_REQUIRE(std::abs(correlation(0, lag) - series) < 1e-4,
                                   antennas << " " << spread << " " << lag);
            }
        }
    }
    KeyedRandom random{1};
    Complex mean;
    for (int n = 0; n < 400000; ++n)
    {
        const Complex deviations = 0.3 * M_SQRT2 * random.Gaussian();
        mean += std::polar(1 / 4e5,
                           2 * M_PI * std::sin(0.7 + deviations.real()) *
                               std::cos(0.5 + deviations.imag()));
    }
    ComplexMatrix correlation(3, 3);
    LocalScattering(3, 0.3, 0.3).Correlate(0.7, 0.5, correlation);
    BOOST_TEST(std::abs(correlation(0, 2) - mean) < 0.004);
}

BOOST_AUTO_TEST_CASE(TheFadingHasThatCorrelationInEachSubBand)
{
    SetCranDefault("ChannelModel::Subbands", "2");
    const auto model = StartLinks("local-scattering", {{0, 0, 11.5}}, {40, 30, 1.5}, 5);
    ComplexMatrix sum = ComplexMatrix::Zero(10, 10);
    ComplexMatrix channel;
    for (int n = 0; n < 20000; ++n)
    {
        model->Fill(MilliSeconds(10) * n, {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}}, {0}, channel);
        sum += channel.reshaped() * channel.reshaped().adjoint() / 20000;
    }
    ComplexMatrix expected = ComplexMatrix::Zero(10, 10);
    expected.topLeftCorner(5, 5) = expected.bottomRightCorner(5, 5) =
        *model->GetCorrelations(0, Time());
    BOOST_TEST((sum - expected).cwiseAbs().maxCoeff() < 0.03 * model->GetMeanGain(0, 0));
    // The array lies along y, so the phase steps by about pi times that part of the direction.
    BOOST_TEST(std::abs(std::arg(expected(0, 1)) - M_PI * 30 / std::sqrt(2600)) < 0.15);
}

BOOST_AUTO_TEST_CASE(ShadowingHasItsSpreadAndHalvesItsCorrelation)
{
    for (const double period : {0, 1000})
    {
        std::array<double, 4> products{};
        for (uint64_t seed = 0; seed < 20000; ++seed)
        {
            const ShadowField field({seed}, 9, period);
            for (std::size_t n = 0; n < products.size(); ++n)
            {
                products[n] += field.At(5, 7) *
                               field.At(5 + 5.4 * double(n), 7 - 7.2 * double(n) + period) / 20000;
            }
        }
        for (std::size_t n = 0; n < products.size(); ++n)
        {
            BOOST_TEST(std::abs(products[n] - std::exp2(-double(n))) < 0.025,
                       n << ": " << products[n]);
        }
    }
}

BOOST_AUTO_TEST_CASE(GainsFollowAMovingUeAroundAWrappedSquare)
{
    SetCranDefault("LocalScatteringChannelModel::ShadowingDb", "0");
    for (const char* name : {"one-ring", "path-loss", "local-scattering"})
    {
        SetCranDefault("ChannelModel::Wrap", "0");
        const auto plain = StartLinks(name, {{1010, -20, 11.5}}, {940, 10, 1.5}, 2, {20, 0, 0});
        SetCranDefault("ChannelModel::Wrap", "1000");
        const auto wrapped = StartLinks(name, {{10, 980, 11.5}}, {940, 10, 1.5}, 2, {20, 0, 0});
        const double first = wrapped->GetMeanGain(0, 0);
        RunFor(MilliSeconds(3505));
        std::array<ComplexMatrix, 2> channels;
        plain->Fill(Simulator::Now(), {{0, 0}, {1, 0}}, {0}, channels[0]);
        wrapped->Fill(Simulator::Now(), {{0, 0}, {1, 0}}, {0}, channels[1]);
        BOOST_TEST(channels[0].isApprox(channels[1], 1e-6), name);
        BOOST_TEST(wrapped->GetMeanGain(0, 0) > 5 * first, name);
        if (name == std::string("local-scattering"))
        {
            BOOST_TEST(std::abs(ToDb(wrapped->GetMeanGain(0, 0)) + 30.5 + 36.7 * 1.5) < 1e-6);
        }
        Simulator::Destroy();
    }
    CHECK_REFUSED(StartLinks("tr38901", {{0, 0, 10}}, {9, 9, 1.5}), "cannot Wrap");
}

BOOST_AUTO_TEST_CASE(AFileOfGainsTakesTheLossModelsPlace)
{
    const TestFolder folder;
    SetCranDefault("ChannelModel::Gains",
                   folder.Put("g.csv", "Survey\nUE;AP;Gain_dB\n1;2;-inf\n\n1;1;-90,5\n"));
    for (const char* name : {"path-loss", "local-scattering"})
    {
        const auto model = StartLinks(name, {{0, 0, 10}, {9, 0, 10}}, {9, 9, 1.5}, 2);
        BOOST_TEST((std::abs(ToDb(model->GetMeanGain(0, 0)) + 90.5) < 1e-9 &&
                    model->GetMeanGain(1, 0) == 0));
        CHECK_REFUSED(StartLinks(name, {{0, 0, 10}}, {9, 9, 1.5}), "are for 2 APs and 1 UEs");
    }
    CHECK_REFUSED(StartLinks("one-ring", {{0, 0, 10}, {9, 0, 10}}, {9, 9, 1.5}), "takes no Gains");
    CHECK_REFUSED(ParseGains("g", "ap,ue,gain_db\n0,0,-90\n1,1,-90\n"),
                  "no gain for AP 1 and UE 0");
    CHECK_REFUSED(ParseGains("g", "ap,ue,gain_db\n0,0,-90\n0,0,-91\n"), "have a gain already");
    CHECK_REFUSED(ParseGains("g", "ap,ue,gain_db\n0,0,90\n"), "not a loss");
}

BOOST_AUTO_TEST_CASE(ALayoutKeepsItsOrderAndNumbersItsClusters)
{
    const Layout layout =
        ParseLayout("l", "Kind,X_m,Y_m,z_m,cluster\nAP,1,2,,10\nue,3,4,1.5,\nap,5,6,7,9\n");
    BOOST_TEST((layout.aps.size() == 2U && !layout.aps[0].zMetres && layout.aps[1].zMetres == 7 &&
                layout.ues.at(0).yMetres == 4));
    BOOST_TEST(layout.clusters == (std::vector<uint32_t>{1, 0}));
    CHECK_REFUSED(ParseLayout("l", "kind,x_m,y_m\nbs,1,2\n"), "line 2: the kind is");
    CHECK_REFUSED(ParseLayout("l", "kind,x_m,y_m,cluster\nap,1,2,a\nap,1,2,\n"),
                  "some APs a cluster");
}

BOOST_AUTO_TEST_CASE(VeryOldCsiIsOfAnUnrelatedChannel)
{
    const auto model =
        StartLinks("local-scattering", {{0, 0, 11.5}}, {40, 30, 1.5}, 1, {0, 300, 0});
    double power = 0;
    Complex product;
    std::array<ComplexMatrix, 2> channels;
    for (int n = 100; n < 1100; ++n)
    {
        model->FillAged(MilliSeconds(10 * n - 101),
                        MilliSeconds(10 * n),
                        {{0, 0}},
                        {0},
                        channels[0]);
        model->Fill(MilliSeconds(10 * n), {{0, 0}}, {0}, channels[1]);
        const double gain = 1000 * model->GetMeanGainAt(0, 0, MilliSeconds(10 * n));
        power += std::norm(channels[0](0)) / gain;
        product += channels[0](0) * std::conj(channels[1](0)) / gain;
    }
    BOOST_TEST((std::abs(power - 1) < 0.1 && std::abs(product) < 0.1));
}

BOOST_AUTO_TEST_SUITE_END()

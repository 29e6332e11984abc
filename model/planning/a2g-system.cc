// SPDX-License-Identifier: MIT

#include "a2g-system.h"

#include "ns3/a2g-horizon.h"
#include "ns3/a2g-loss-table.h"
#include "ns3/cran-error.h"
#include "ns3/cran-text.h"
#include "ns3/cran-units.h"

namespace ns3::cran
{

const std::vector<A2gSystem::Field>&
A2gSystem::ListFields()
{
    using S = A2gSystem;
    static const std::vector<Field> fields{
        {"Rings",
         &S::rings,
         0,
         6,
         true,
         "Rings of sites around the central one; farther sites add their mean interference."},
        {"AzimuthDeg",
         &S::azimuthDeg,
         -360,
         360,
         false,
         "Sector 0's boresight, anticlockwise from east, where a neighbouring site lies."},
        {"MastMetres", &S::mastMetres, 0, 1000, false, "The antennas' height above the ground."},
        {"ArrayRows", &S::arrayRows, 1, 16, true, "Rows of a sector's array."},
        {"ArrayColumns", &S::arrayColumns, 1, 16, true, "Columns of a sector's array."},
        {"ElementGainDb", &S::elementGainDb, -10, 30, false, "An element's peak gain in dBi."},
        {"BeamwidthDeg", &S::beamwidthDeg, 10, 360, false, "An element's half-power beamwidth."},
        {"FloorDb", &S::floorDb, 0, 60, false, "An element's greatest attenuation."},
        {"TxPowerDbm", &S::txPowerDbm, 0, 80, false, "A sector's power."},
        {"FrequencyHz", &S::frequencyHz, 1e8, 1e11, false, "The carrier."},
        {"BandwidthHz", &S::bandwidthHz, 1e5, 4e9, false, "The bandwidth."},
        {"EarthFactor",
         &S::earthFactor,
         0.5,
         4,
         false,
         "The Earth's radius for radio waves over its true radius."},
        {"AltitudeMetres",
         &S::altitudeMetres,
         1100,
         30000,
         false,
         "The height of uniformly placed aircraft."},
        {"AircraftGainDb",
         &S::aircraftGainDb,
         -30,
         30,
         false,
         "An aircraft's antenna gain in dBi."},
        {"NoiseFigureDb", &S::noiseFigureDb, 0, 50, false, "An aircraft's noise figure."},
        {"Efficiency",
         &S::efficiency,
         0.01,
         1,
         false,
         "The share of Shannon's rate that is reached."},
        {"MinSinrDb", &S::minSinrDb, -30, 30, false, "Below this SINR nothing is carried."},
        {"MaxSinrDb", &S::maxSinrDb, -30, 80, false, "Above this SINR the rate is flat."},
        {"AircraftPerSector",
         &S::aircraftPerSector,
         1e-4,
         1000,
         false,
         "The aircraft that share a sector's load, on average."},
        {"FileBytes", &S::fileBytes, 1000, 5e7, true, "The size of a file."},
        {"PacketBytes", &S::packetBytes, 100, 1472, true, "The payload of a UDP packet."},
        {"SlotSeconds", &S::slotSeconds, 1e-4, 0.01, false, "The slot."}};
    return fields;
}

void
A2gSystem::Validate() const
{
    for (const Field& field : ListFields())
    {
        const double value = this->*field.member;
        if (!(value >= field.low && value <= field.high) ||
            (field.whole && value != std::floor(value)))
        {
            throw Error(field.name,
                        " is ",
                        value,
                        "; it must be a ",
                        field.whole ? "whole " : "",
                        "number from ",
                        field.low,
                        " to ",
                        field.high);
        }
    }
    if (minSinrDb > maxSinrDb)
    {
        throw Error("MinSinrDb is above MaxSinrDb");
    }
}

std::string
A2gSystem::Describe() const
{
    std::vector<std::string> settings;
    for (const Field& field : ListFields())
    {
        settings.push_back(Concat(field.name, "=", FormatNumber(this->*field.member)));
    }
    if (lossTable)
    {
        const auto& rows = lossTable->GetRows();
        settings.push_back("LossTable=" + Fingerprint({reinterpret_cast<const char*>(rows.data()),
                                                       rows.size() * sizeof rows[0]}));
    }
    return Join(settings, " ");
}

Panel
A2gSystem::GetPanel(int sector, int sectors, double tiltDeg, std::optional<double> bearingDeg) const
{
    return {(bearingDeg ? 90 - *bearingDeg : azimuthDeg) + 360.0 * sector / sectors,
            tiltDeg,
            int(arrayRows),
            int(arrayColumns),
            elementGainDb,
            beamwidthDeg,
            floorDb};
}

Sightline
A2gSystem::Look(std::complex<double> offset,
                double siteMetres,
                double aircraftMetres,
                const Horizon* horizon) const
{
    Sightline line = GetEarth().Look(offset.real(), offset.imag(), siteMetres, aircraftMetres);
    if (line.spreading == 0)
    {
        return line;
    }
    const double diffraction =
        horizon != nullptr ? horizon->FindGain(line, LIGHT_METRES_PER_SECOND / frequencyHz) : 1;
    if (lossTable)
    {
        const double reach =
            GetEarth().HorizonMetres(siteMetres) + GetEarth().HorizonMetres(aircraftMetres);
        line.spreading =
            FromDb(-lossTable->FindLossDb(1 / std::sqrt(line.spreading), aircraftMetres, reach)) /
            FreeSpaceGain(frequencyHz);
    }
    line.spreading *= diffraction;
    return line;
}

RadioEarth
A2gSystem::GetEarth() const
{
    return {EARTH_RADIUS_METRES * earthFactor};
}

RateCurve
A2gSystem::GetRateCurve() const
{
    return {efficiency, FromDb(minSinrDb), FromDb(maxSinrDb)};
}

double
A2gSystem::GetNoiseMilliwatts() const
{
    return NoiseMilliwatts(bandwidthHz, noiseFigureDb);
}

double
A2gSystem::GetSnrAtMetre() const
{
    return FromDb(txPowerDbm + aircraftGainDb) * FreeSpaceGain(frequencyHz) / GetNoiseMilliwatts();
}

double&
A2gConfig::operator[](int index)
{
    if (index == 0)
    {
        return isdMetres;
    }
    return index + 1 == Size() ? loadMbps : tiltsDeg[index - 1];
}

double
A2gConfig::operator[](int index) const
{
    return const_cast<A2gConfig&>(*this)[index];
}

} // namespace ns3::cran

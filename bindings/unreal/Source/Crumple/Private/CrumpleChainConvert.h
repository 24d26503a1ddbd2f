#pragma once

#include "Bridge/Chain.h"
#include "CrumpleChainTypes.h"
#include "CrumpleConvert.h"

namespace Crumple
{
inline StrandEnd ToStrandEnd(const FCrumpleStrandEnd& End)
{
	return {End.Stiffness, End.Damping, End.Drag, End.MaxAngle, End.Radius};
}

inline ChainSettings ToChainSettings(const FCrumpleChainMotion& Moving, float GravityZ)
{
	ChainSettings Settings;
	Settings.gravity = {0, 0, GravityZ * Moving.GravityScale};
	Settings.wind = ToBridge(Moving.Wind);
	Settings.stiffness_scale = Moving.StiffnessScale;
	Settings.damping_scale = Moving.DampingScale;
	Settings.linear_inertia = Moving.LinearInertia;
	Settings.angular_inertia = Moving.AngularInertia;
	return Settings;
}
} // namespace Crumple

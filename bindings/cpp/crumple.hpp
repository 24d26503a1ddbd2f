// Crumple for C++11 and later: owners, spans and results over crumple.h, which stays the reference.
// It needs no exceptions and no RTTI, and never allocates.
// SPDX-License-Identifier: MIT OR Apache-2.0
#pragma once

#include "crumple/body.hpp"
#include "crumple/budget.hpp"
#include "crumple/chain.hpp"
#include "crumple/character.hpp"
#include "crumple/cloth.hpp"
#include "crumple/colliders.hpp"
#include "crumple/destructible.hpp"
#include "crumple/fracture.hpp"
#include "crumple/joint.hpp"
#include "crumple/library.hpp"
#include "crumple/mirror.hpp"
#include "crumple/observe.hpp"
#include "crumple/query.hpp"
#include "crumple/ragdoll.hpp"
#include "crumple/ragdoll_cook.hpp"
#include "crumple/shape.hpp"
#include "crumple/skeleton.hpp"
#include "crumple/soft.hpp"
#include "crumple/soft_asset.hpp"
#include "crumple/vehicle.hpp"
#include "crumple/view.hpp"
#include "crumple/world.hpp"

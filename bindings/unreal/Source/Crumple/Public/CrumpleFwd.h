// The plugin's engine-free classes, which only its own module sees inside.
#pragma once

#include <memory>

namespace Crumple
{
class Asset;
class Chain;
class Character;
class Cloth;
class Destructible;
class Ragdoll;
class Scene;
class SoftBody;
class Vehicle;
struct Cooked;
struct Mesh;
struct Piece;
struct Pose;
} // namespace Crumple

class FCrumpleHost;
class FCrumpleMeshWriter;

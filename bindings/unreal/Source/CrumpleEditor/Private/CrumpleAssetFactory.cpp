#include "CrumpleAssetFactory.h"

#include "CrumpleAsset.h"
#include "Editor.h"
#include "Subsystems/ImportSubsystem.h"

UCrumpleAssetFactory::UCrumpleAssetFactory()
{
	SupportedClass = UCrumpleAsset::StaticClass();
	bCreateNew = false;
	bEditorImport = true;
	// The contents tell the kind, so any of these will do for any file.
	Formats.Add(TEXT("crumple;Crumple asset"));
	Formats.Add(TEXT("cloth;Crumple cloth"));
	Formats.Add(TEXT("ragdoll;Crumple ragdoll"));
	Formats.Add(TEXT("chain;Crumple bone chains"));
	Formats.Add(TEXT("soft;Crumple soft body"));
	Formats.Add(TEXT("destructible;Crumple destructible"));
	Formats.Add(TEXT("level;Crumple level"));
}

UObject* UCrumpleAssetFactory::FactoryCreateBinary(UClass* InClass, UObject* InParent,
	FName InName, EObjectFlags Flags, UObject* /*Context*/, const TCHAR* Type,
	const uint8*& Buffer, const uint8* BufferEnd, FFeedbackContext* /*Warn*/)
{
	UImportSubsystem* Imports = GEditor->GetEditorSubsystem<UImportSubsystem>();
	Imports->BroadcastAssetPreImport(this, InClass, InParent, InName, Type);
	UCrumpleAsset* Asset = UCrumpleAsset::Import(InParent, InName, Flags, Buffer, BufferEnd);
	Imports->BroadcastAssetPostImport(this, Asset);
	return Asset;
}
